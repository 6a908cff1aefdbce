//! `AppendIterator`.

use howdah_ext_api::linked::*;

use super::decorator::{Decorator, Outer, check_fresh, fetch, load, restart, state, step};
use super::inner::{Inner, unconstructed};

howdah_ext_api::declarations!("iterators/append");

fn sequence(cx: &mut Context, this: Outer<'_>) -> Result<Inner> {
    let sequence = this.get().sequence.clone();
    sequence.ok_or_else(|| unconstructed(cx))
}

fn has_element(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
    let inner = this.get().inner.clone();
    inner.map_or(Ok(false), |inner| inner.valid(cx))
}

/// Starts on the iterator that the sequence is at, if there is one.
fn enter(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
    (this.get_mut().inner, this.get_mut().element) = (None, None);
    let Some(iterator) = sequence(cx, this)?.current(cx)?.into_object() else { return Ok(false) };
    let inner = Inner::new(cx, &iterator)?;
    this.get_mut().inner = Some(inner);
    restart(cx, this).map(|()| true)
}

/// Fetches an element, moving past iterators that have run out.
fn settle(cx: &mut Context, this: Outer<'_>) -> Result {
    while !has_element(cx, this)? {
        sequence(cx, this)?.next(cx)?;
        if !enter(cx, this)? {
            return Ok(());
        }
    }
    load(cx, this)
}

impl AppendIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Outer<'_>) -> Result {
        check_fresh(cx, this)?;
        let iterators = cx.construct("ArrayIterator", &[])?;
        let sequence = Inner::new(cx, &iterators)?;
        this.get_mut().sequence = Some(sequence);
        Ok(())
    }

    fn append(cx: &mut Context, this: Outer<'_>, iterator: &Object) -> Result {
        let sequence = sequence(cx, this)?;
        let is_spent = sequence.valid(cx)? && !has_element(cx, this)?;
        cx.call_method(sequence.object(), "append", &[iterator.into()])?;
        if is_spent {
            sequence.next(cx)?;
        }
        if !has_element(cx, this)? && enter(cx, this)? { settle(cx, this) } else { Ok(()) }
    }

    fn rewind(cx: &mut Context, this: Outer<'_>) -> Result {
        sequence(cx, this)?.rewind(cx)?;
        if enter(cx, this)? { settle(cx, this) } else { Ok(()) }
    }

    fn valid(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        Ok(state(cx, this)?.element.is_some())
    }

    fn current(cx: &mut Context, this: Outer<'_>) -> Result<Value> {
        if state(cx, this)?.inner.is_some() {
            fetch(cx, this)?;
        }
        Ok(this.get().element.as_ref().map(|(_, value)| value.clone()).into())
    }

    fn next(cx: &mut Context, this: Outer<'_>) -> Result {
        if has_element(cx, this)? {
            step(cx, this)?;
        }
        settle(cx, this)
    }

    fn get_iterator_index(cx: &mut Context, this: Outer<'_>) -> Result<Option<i64>> {
        Ok(sequence(cx, this)?.key(cx)?.as_int())
    }

    fn get_array_iterator(cx: &mut Context, this: Outer<'_>) -> Result<Object> {
        Ok(sequence(cx, this)?.object().clone())
    }
}
