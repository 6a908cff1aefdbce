//! What all reflectors share: the state that holds their subject, and how they are made.

use howdah_bytecode::Annotations;
use howdah_ext_api::linked::{Array, Context, NativeState, Object, Result, Str, This, Throw, Tracer, Value, View, cat};
use howdah_interp::class::Class;
use howdah_interp::{LoadedUnit, Vm};

/// What a reflector describes.
pub(crate) trait Subject: Clone + 'static {
    /// The class of a reflector that Reflection itself makes for it.
    fn reflector_class(&self) -> &'static str;

    /// The values of the reflector's `$name` and `$class`, as far as it has them.
    fn labels(&self) -> [Option<Str>; 2];

    /// The object that it keeps alive.
    fn object(&self) -> Option<&Object> {
        None
    }

    /// Makes an object describe it.
    fn attach(self, reflector: &Object) {
        for (label, slot) in self.labels().into_iter().flatten().zip(0..) {
            reflector.replace_slot(slot, label.into());
        }
        if let Some(state) = reflector.state::<State<Self>>() {
            state.replace(State(Some(self)));
        }
    }

    /// A new reflector of the named class.
    fn reflect_as(self, cx: &mut Context, class: &str) -> Result<Object> {
        let vm = Vm::of(cx);
        let class = vm.builtin_class(class);
        let reflector = vm.instantiate(class)?;
        self.attach(&reflector);
        Ok(reflector)
    }

    fn reflect(self, cx: &mut Context) -> Result<Object> {
        let class = self.reflector_class();
        self.reflect_as(cx, class)
    }
}

/// A reflector's native state: empty until its constructor has run.
pub(crate) struct State<T>(Option<T>);

impl<T> Default for State<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Subject> NativeState for State<T> {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if let Some(object) = self.0.as_ref().and_then(Subject::object) {
            tracer.object(object);
        }
    }
}

/// What a reflector describes, or PHP's error for one that was never constructed.
#[inline]
pub(crate) fn subject<T: Subject>(cx: &mut Context, this: This<'_, State<T>>) -> Result<T> {
    let subject = this.get().0.clone();
    subject.ok_or_else(|| cx.error("Error", "Internal error: Failed to retrieve the reflection object"))
}

/// Defines native methods that start by fetching their subject: `fn name(cx, subject, ...) -> T { ... }`.
macro_rules! methods {
    (
        $state:ty;
        $(fn $name:ident($cx:ident, $subject:pat_param $(, $argument:ident: $type:ty)*) -> $output:ty $body:block)*
    ) => {$(
        fn $name(
            $cx: &mut howdah_ext_api::linked::Context,
            this: howdah_ext_api::linked::This<'_, $state>,
            $($argument: $type),*
        ) -> howdah_ext_api::linked::Result<$output> {
            let $subject = crate::reflector::subject($cx, this)?;
            $body
        }
    )*};
}

/// Defines native methods that take nothing and cannot fail: `name -> T = expression;`, of the named subject.
macro_rules! getters {
    ($state:ty, $subject:ident; $($name:ident -> $output:ty = $value:expr;)*) => {
        methods! { $state; $(fn $name(cx, $subject) -> $output { Ok($value) })* }
    };
}

/// Throws a `ReflectionException`.
pub(crate) fn exception(cx: &mut Context, message: impl AsRef<[u8]>) -> Throw {
    cx.error("ReflectionException", message.as_ref())
}

/// Throws a `ReflectionException` with the code that PHP gives some failed lookups.
pub(crate) fn lookup_failure(cx: &mut Context, message: &[u8]) -> Throw {
    match cx.construct("ReflectionException", &[Str::new(message).into(), Value::int(-1)]) {
        Ok(exception) => cx.throw(exception),
        Err(throw) => throw,
    }
}

pub(crate) fn missing_class(name: &[u8]) -> Vec<u8> {
    cat!("Class \"", name, "\" does not exist")
}

/// The class of this name, which must exist.
pub(crate) fn named_class(cx: &mut Context, name: &[u8]) -> Result<&'static Class> {
    Vm::of(cx).find_class(name)?.ok_or_else(|| exception(cx, missing_class(name)))
}

/// An object's class, or the class that any other value names.
pub(crate) fn class_meant_by(cx: &mut Context, value: &Value) -> Result<&'static Class> {
    match value.view() {
        View::Object(object) => Ok(Class::of(object)),
        _ => value.to_str(cx).and_then(|name| named_class(cx, &name)),
    }
}

/// A list of new reflectors.
pub(crate) fn reflect_all<T: Subject>(cx: &mut Context, subjects: impl IntoIterator<Item = T>) -> Result<Array> {
    subjects.into_iter().map(|subject| subject.reflect(cx)).collect()
}

/// New reflectors, each under its name.
pub(crate) fn reflect_by_name<T: Subject>(cx: &mut Context, subjects: impl IntoIterator<Item = T>) -> Result<Array> {
    let mut reflectors = Array::new();
    for subject in subjects {
        let [name, _] = subject.labels();
        reflectors.set(&name.unwrap_or_default(), subject.reflect(cx)?);
    }
    Ok(reflectors)
}

pub(crate) fn reflect_optional(cx: &mut Context, subject: Option<impl Subject>) -> Result<Option<Object>> {
    subject.map(|subject| subject.reflect(cx)).transpose()
}

/// A name's namespace and the rest of it.
pub(crate) fn split_namespace(name: &Str) -> (Str, Str) {
    match name.iter().rposition(|&byte| byte == b'\\') {
        Some(separator) => (name.slice(..separator), name.slice(separator + 1..)),
        None => (Str::empty(), name.clone()),
    }
}

/// A builtin has none, whatever its source says.
pub(crate) fn doc_comment(unit: &LoadedUnit, annotations: &Annotations) -> Option<Str> {
    annotations.doc_comment.as_deref().filter(|_| !unit.is_builtin()).map(Str::new)
}

pub(crate) fn file_name(unit: &LoadedUnit) -> Option<Str> {
    (!unit.is_builtin()).then(|| unit.path.clone())
}

pub(crate) fn line(unit: &LoadedUnit, line: u32) -> Option<i64> {
    (!unit.is_builtin()).then_some(line.into())
}

/// The arguments that a variadic parameter collected, by position and then by name.
pub(crate) fn collected_arguments(cx: &mut Context, positional: &[Value]) -> Array {
    let mut arguments: Array = positional.iter().cloned().collect();
    for (name, value) in &cx.named_arguments().unwrap_or_default() {
        arguments.set(name, value.clone());
    }
    arguments
}
