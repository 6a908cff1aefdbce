//! Running code within one request.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use howdah_bytecode::op::Include;
use howdah_ext_api::linked::{self, Host, Object, Str, Throw, Value};
use howdah_interp::class::Class;
use howdah_interp::{Unwind, Vm};

use crate::{Data, Error};

/// A running request. What one call declares or assigns, the next can use.
pub struct Request<'a> {
    vm: &'a mut Vm,
    /// Set once the script may run no further.
    end: Option<Error>,
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl<'a> Request<'a> {
    pub(crate) fn new(vm: &'a mut Vm) -> Self {
        Self { vm, end: None }
    }

    /// How the machine is to go on to the request's shutdown.
    pub(crate) fn finish(self) -> linked::Result {
        self.end.map_or(Ok(()), |_| Err(Throw))
    }

    /// Runs code that has no opening tag, and gives what it returns.
    pub fn eval(&mut self, code: impl AsRef<[u8]>) -> Result<Data, Error> {
        self.attempt(|vm| vm.include(Include::Eval, &Str::new(code.as_ref()).into()))
    }

    /// Runs a file as `require` does, and gives what it returns.
    pub fn require(&mut self, path: impl AsRef<Path>) -> Result<Data, Error> {
        self.attempt(|vm| vm.include(Include::Require, &Str::new(path.as_ref().as_os_str().as_bytes()).into()))
    }

    /// Calls a function, or with `Class::name`, a static method.
    pub fn call(&mut self, name: &str, arguments: &[Data]) -> Result<Data, Error> {
        self.attempt(|vm| {
            let target = vm.resolve_target(&name.into())?.map_err(|reason| vm.error("Error", reason))?;
            vm.call_target(&target, &Vec::from_iter(arguments.iter().map(Data::to_value)))
        })
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Vm) -> linked::Result<Value>) -> Result<Data, Error> {
        if let Some(end) = &self.end {
            return Err(end.clone());
        }
        work(self.vm).and_then(|value| Data::of(self.vm, &value)).map_err(|throw| match self.vm.catch(throw) {
            Ok(exception) => self.describe(&exception),
            Err(Throw) => self.end.insert(Self::ending(self.vm)).clone(),
        })
    }

    fn describe(&mut self, exception: &Object) -> Error {
        let message = self.vm.read_property_quietly(exception, &"message".into(), Some(Class::of(exception)));
        let message = message.ok().flatten().and_then(Value::into_str).unwrap_or_default();
        Error::Exception { class: text(exception.class_name()), message: text(&message) }
    }

    fn ending(vm: &Vm) -> Error {
        match (vm.unwinding(), &vm.request.errors.last) {
            (Some(Unwind::Fatal), Some(report)) => Error::Fatal(text(&report.message)),
            _ => Error::Exit,
        }
    }
}
