//! `ReflectionGenerator`.

use howdah_ext_api::linked::{Array, Context, Object, Result, Str, This};
use howdah_interp::{Func, Generator, GeneratorProgress, Vm};

use crate::function::Function;
use crate::reflector::*;

howdah_ext_api::declarations!("generator");

type GeneratorState = State<GeneratorSubject>;

/// `DEBUG_BACKTRACE_PROVIDE_OBJECT`.
pub(crate) const PROVIDE_OBJECT: i64 = 1;
/// `DEBUG_BACKTRACE_IGNORE_ARGS`.
pub(crate) const IGNORE_ARGUMENTS: i64 = 2;

/// A `Generator` object.
#[derive(Clone)]
struct GeneratorSubject(Object);

impl Subject for GeneratorSubject {
    fn reflector_class(&self) -> &'static str {
        "ReflectionGenerator"
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [None, None]
    }

    fn object(&self) -> Option<&Object> {
        Some(&self.0)
    }
}

impl GeneratorSubject {
    fn func(&self) -> &'static Func {
        self.0.state::<Generator>().and_then(|state| state.borrow().function()).expect("a generator has a function")
    }

    fn progress(&self, cx: &mut Context) -> Result<GeneratorProgress> {
        Vm::of(cx)
            .generator_progress(&self.0)
            .ok_or_else(|| exception(cx, "Cannot fetch information from a closed Generator"))
    }

    /// The generator, then the one that it delegates to, and so on.
    fn delegation(self, cx: &mut Context) -> Result<Vec<(Self, GeneratorProgress)>> {
        let (progress, vm) = (self.progress(cx)?, Vm::of(cx));
        let inner = |(_, outer): &(Self, GeneratorProgress)| {
            let delegate = outer.delegate.clone()?;
            vm.generator_progress(&delegate).map(|progress| (Self(delegate), progress))
        };
        Ok(std::iter::successors(Some((self, progress)), inner).collect())
    }
}

/// Adds the function that a generator runs to a trace's entry.
fn describe_call(entry: &mut Array, func: &Func, progress: GeneratorProgress, options: i64) {
    entry.set("function", &func.name);
    if let Some(class) = func.scope {
        entry.set("class", class.name());
        if let Some(object) = progress.this.as_ref().filter(|_| options & PROVIDE_OBJECT != 0) {
            entry.set("object", object);
        }
        entry.set("type", if progress.this.is_some() { "->" } else { "::" });
    }
    if options & IGNORE_ARGUMENTS == 0 {
        entry.set("args", progress.arguments);
    }
}

impl ReflectionGeneratorMethods for Natives {
    fn construct(_: &mut Context, this: This<'_, GeneratorState>, generator: &Object) -> Result {
        GeneratorSubject(generator.clone()).attach(this.object());
        Ok(())
    }

    methods! { GeneratorState;
        fn get_executing_line(cx, generator) -> i64 {
            Ok(generator.progress(cx)?.line.into())
        }

        fn get_executing_file(cx, generator) -> Str {
            generator.progress(cx).map(|_| generator.func().unit.path.clone())
        }

        fn get_trace(cx, generator, options: i64) -> Array {
            let (mut entries, mut site) = (Vec::new(), None);
            for (generator, progress) in generator.delegation(cx)? {
                let (mut entry, func) = (Array::new(), generator.func());
                if let Some((file, line)) = site.replace((&func.unit.path, progress.line)) {
                    entry.set("file", file);
                    entry.set("line", i64::from(line));
                }
                describe_call(&mut entry, func, progress, options);
                entries.push(entry);
            }
            Ok(entries.into_iter().rev().collect())
        }

        fn get_function(cx, generator) -> Object {
            let func = generator.func();
            let closure = Vm::of(cx).generator_progress(&generator.0).and_then(|progress| progress.closure);
            Function { func, closure, found_in: func.scope.filter(|_| !func.is_closure()) }.reflect(cx)
        }

        fn get_this(cx, generator) -> Option<Object> {
            Ok(generator.progress(cx)?.this)
        }

        fn get_executing_generator(cx, generator) -> Object {
            let innermost = generator.clone().delegation(cx)?.pop();
            Ok(innermost.map_or(generator, |(innermost, _)| innermost).0)
        }

        fn is_closed(cx, generator) -> bool {
            Ok(Vm::of(cx).generator_progress(&generator.0).is_none())
        }
    }
}
