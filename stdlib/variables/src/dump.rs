//! The ways of printing any value, and the printer that they share.

mod print_r;
mod var_dump;
mod var_export;

use foldhash::HashSet;
use howdah_ext_api::linked::*;
use var_dump::Counts;

use crate::member;

howdah_ext_api::declarations!("dump");

impl Functions for Natives {
    fn var_dump(cx: &mut Context, value: &Value, values: &[Value]) -> Result {
        Printer::new(cx, Destination::Output).dump_all(value, values, Counts::Hidden)
    }

    fn debug_zval_dump(cx: &mut Context, value: &Value, values: &[Value]) -> Result {
        Printer::new(cx, Destination::Output).dump_all(value, values, Counts::Shown)
    }

    fn print_r(cx: &mut Context, value: &Value, returns: bool) -> Result<Value> {
        let mut printer = Printer::new(cx, Destination::of(returns));
        let outcome = printer.print_r(value, 0);
        Ok(printer.finish(outcome)?.map_or(Value::TRUE, Value::from))
    }

    fn var_export(cx: &mut Context, value: &Value, returns: bool) -> Result<Option<Str>> {
        let mut printer = Printer::new(cx, Destination::of(returns));
        let outcome = printer.var_export(value, 0);
        printer.finish(outcome)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Output,
    ReturnValue,
}

impl Destination {
    fn of(returns: bool) -> Self {
        if returns { Self::ReturnValue } else { Self::Output }
    }
}

/// The addresses of the arrays and objects being printed. They belong to the request, since `__debugInfo` may print too.
#[derive(Default)]
struct Open(HashSet<usize>);

/// A property as a dump shows it. Only `__debugInfo` gives integer keys.
struct Member {
    key: Value,
    visibility: Visibility,
    value: Value,
    missing_type: Option<Str>,
}

struct Printer<'a> {
    cx: &'a mut Context,
    text: StrBuf,
    destination: Destination,
    precision: i32,
}

impl<'a> Printer<'a> {
    fn new(cx: &'a mut Context, destination: Destination) -> Self {
        Self { precision: cx.serialize_precision(), cx, text: StrBuf::new(), destination }
    }

    fn write(&mut self, parts: &[&[u8]]) {
        parts.iter().for_each(|part| self.text.extend(part));
    }

    fn indent(&mut self, width: usize) {
        self.text.fill(b' ', width);
    }

    fn flush(&mut self) -> Result {
        if self.destination == Destination::Output {
            self.cx.echo(&self.text)?;
            self.text.truncate(0);
        }
        Ok(())
    }

    fn finish(mut self, outcome: Result) -> Result<Option<Str>> {
        outcome?;
        self.flush()?;
        Ok((self.destination == Destination::ReturnValue).then(|| self.text.finish()))
    }

    /// Prints the inside of an array or object with `contents`, or calls `on_cycle` if that is already under way.
    fn nested(
        &mut self,
        address: usize,
        contents: impl FnOnce(&mut Self) -> Result,
        on_cycle: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        self.cx.check_stack()?;
        if !self.cx.request_state::<Open>().0.insert(address) {
            return on_cycle(self);
        }
        let outcome = contents(self);
        self.cx.request_state::<Open>().0.remove(&address);
        outcome
    }

    /// What `__debugInfo` returns, or else the object's properties.
    fn debug_members(&mut self, object: &Object) -> Result<Vec<Member>> {
        let Some(method) = self.cx.debug_method(object) else {
            if let Some(Laziness::Forwarding(instance)) = self.cx.laziness(object) {
                let (key, value) = ("instance".into(), instance.into());
                return Ok(vec![Member { key, visibility: Visibility::Public, value, missing_type: None }]);
            }
            let member = |Property { name, visibility, value, missing_type }| Member {
                key: name.into(),
                visibility,
                value,
                missing_type,
            };
            return Ok(member::properties(self.cx, object).into_iter().map(member).collect());
        };
        let member = |(key, value): (Key<'_>, &Value)| {
            let (key, visibility) = match key {
                Key::Str(name) => {
                    let (name, visibility) = member::unmangle(name);
                    (name.into(), visibility)
                }
                _ => (key.to_value(), Visibility::Public),
            };
            Member { key, visibility, value: value.clone_element(), missing_type: None }
        };
        match self.cx.call(&method, &[])?.view() {
            View::Array(info) => Ok(info.iter().map(member).collect()),
            View::Null => {
                let advice = "::__debugInfo() is deprecated, return an empty array instead";
                self.cx.raise(Level::DEPRECATED, &cat!("Returning null from ", object.display_name(), advice))?;
                Ok(Vec::new())
            }
            _ => Err(self.cx.fatal(b"__debuginfo() must return an array")),
        }
    }
}

/// A class's name without what follows the NUL byte in an anonymous one's.
fn visible_name(class: &Str) -> &[u8] {
    &class[..memchr::memchr(0, class).unwrap_or(class.len())]
}
