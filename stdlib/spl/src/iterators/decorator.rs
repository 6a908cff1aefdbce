//! `IteratorIterator`, whose state and steps all of its subclasses share, and the two simplest of them.

use howdah_ext_api::linked::*;

use super::caching::Lookahead;
use super::filters::Criterion;
use super::inner::{Inner, unconstructed};
use super::limit::Window;

howdah_ext_api::declarations!("iterators/decorator");

/// An inner iterator, a copy of its current element, and what each subclass adds.
#[derive(Default)]
pub struct Decorator {
    pub inner: Option<Inner>,
    /// The key and the value.
    pub element: Option<(Value, Value)>,
    /// How many steps the inner iterator has taken since its start.
    pub position: i64,
    pub window: Window,
    pub lookahead: Lookahead,
    pub criterion: Criterion,
    /// An `AppendIterator`'s `ArrayIterator` of iterators.
    pub sequence: Option<Inner>,
}

impl NativeState for Decorator {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.inner.iter().chain(&self.sequence).for_each(|inner| inner.trace(tracer));
        if let Some((key, value)) = &self.element {
            tracer.value(key);
            tracer.value(value);
        }
        self.lookahead.trace(tracer);
        self.criterion.trace(tracer);
    }
}

/// The receiver of a decorator's method.
pub type Outer<'a> = This<'a, Decorator>;

/// Gives a new decorator its inner iterator.
pub fn attach(cx: &mut Context, this: Outer<'_>, iterator: &Object) -> Result {
    check_fresh(cx, this)?;
    let inner = Inner::of_traversable(cx, iterator)?;
    this.get_mut().inner = Some(inner);
    Ok(())
}

fn is_constructed(this: Outer<'_>) -> bool {
    this.get().inner.is_some() || this.get().sequence.is_some()
}

pub fn check_fresh(cx: &mut Context, this: Outer<'_>) -> Result {
    if !is_constructed(this) {
        return Ok(());
    }
    let constructor = cx.function_name();
    let class = constructor.strip_suffix(b"::__construct").unwrap_or_default();
    Err(cx.error("BadMethodCallException", cat!(class, "::getIterator() must be called exactly once per instance")))
}

/// The state of a decorator whose constructor has run.
pub fn state<'a>(cx: &mut Context, this: Outer<'a>) -> Result<std::cell::RefMut<'a, Decorator>> {
    if is_constructed(this) { Ok(this.get_mut()) } else { Err(unconstructed(cx)) }
}

pub fn inner(cx: &mut Context, this: Outer<'_>) -> Result<Inner> {
    let inner = this.get().inner.clone();
    inner.ok_or_else(|| unconstructed(cx))
}

/// Rewinds the inner iterator, and fetches nothing yet.
pub fn restart(cx: &mut Context, this: Outer<'_>) -> Result {
    (this.get_mut().element, this.get_mut().position) = (None, 0);
    inner(cx, this)?.rewind(cx)
}

/// Advances the inner iterator, and fetches nothing yet.
pub fn step(cx: &mut Context, this: Outer<'_>) -> Result {
    this.get_mut().element = None;
    inner(cx, this)?.next(cx)?;
    this.get_mut().position += 1;
    Ok(())
}

/// Copies the inner iterator's element, which must be valid.
pub fn load(cx: &mut Context, this: Outer<'_>) -> Result {
    let inner = inner(cx, this)?;
    let value = inner.current(cx)?;
    let key = inner.key(cx)?;
    this.get_mut().element = Some((key, value));
    Ok(())
}

/// Copies the inner iterator's element, and says whether it had one.
pub fn fetch(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
    this.get_mut().element = None;
    if inner(cx, this)?.valid(cx)? { load(cx, this).map(|()| true) } else { Ok(false) }
}

impl IteratorIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Outer<'_>, iterator: &Object, class: Option<&Str>) -> Result {
        if let Some(name) = class.filter(|_| !cx.is_instance(iterator, "Iterator")) {
            let is_traversable = cx.find_class(name)?.is_some_and(|class| cx.is_subclass(class, b"Traversable"));
            if !is_traversable || !cx.is_subclass(cx.class_of(iterator), name) {
                let problem = "Class to downcast to not found or not base class of or does not implement Traversable";
                return Err(cx.error("LogicException", problem));
            }
        }
        attach(cx, this, iterator)
    }

    fn get_inner_iterator(cx: &mut Context, this: Outer<'_>) -> Result<Option<Object>> {
        Ok(state(cx, this)?.inner.as_ref().map(|inner| inner.object().clone()))
    }

    fn rewind(cx: &mut Context, this: Outer<'_>) -> Result {
        restart(cx, this)?;
        fetch(cx, this).map(drop)
    }

    fn valid(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        Ok(state(cx, this)?.element.is_some())
    }

    fn key(cx: &mut Context, this: Outer<'_>) -> Result<Value> {
        Ok(state(cx, this)?.element.as_ref().map(|(key, _)| key.clone()).into())
    }

    fn current(cx: &mut Context, this: Outer<'_>) -> Result<Value> {
        Ok(state(cx, this)?.element.as_ref().map(|(_, value)| value.clone()).into())
    }

    fn next(cx: &mut Context, this: Outer<'_>) -> Result {
        step(cx, this)?;
        fetch(cx, this).map(drop)
    }

    fn call(cx: &mut Context, this: Outer<'_>, name: &Str, arguments: &Array) -> Result<Value> {
        inner(cx, this)?.forward(cx, this.object(), name, arguments)
    }
}

impl NoRewindIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Outer<'_>, iterator: &Object) -> Result {
        attach(cx, this, iterator)
    }

    fn valid(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        inner(cx, this)?.valid(cx)
    }

    fn key(cx: &mut Context, this: Outer<'_>) -> Result<Value> {
        inner(cx, this)?.key(cx)
    }

    fn current(cx: &mut Context, this: Outer<'_>) -> Result<Value> {
        // As in PHP, a script's iterator is asked only once for each element.
        let inner = inner(cx, this)?;
        if this.get().element.is_none() || inner.is_builtin(cx) {
            let value = inner.current(cx)?;
            this.get_mut().element = Some((Value::NULL, value));
        }
        <Self as IteratorIteratorMethods>::current(cx, this)
    }

    fn next(cx: &mut Context, this: Outer<'_>) -> Result {
        this.get_mut().element = None;
        inner(cx, this)?.next(cx)
    }
}

impl InfiniteIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Outer<'_>, iterator: &Object) -> Result {
        attach(cx, this, iterator)
    }

    fn next(cx: &mut Context, this: Outer<'_>) -> Result {
        step(cx, this)?;
        if fetch(cx, this)? { Ok(()) } else { <Self as IteratorIteratorMethods>::rewind(cx, this) }
    }
}
