//! Calling a script's function on each element.

use std::slice;

use howdah_ext_api::linked::*;

use crate::copying::{arrays_in, filter, list_of};

howdah_ext_api::declarations!("callbacks");

const ARRAY_FILTER_USE_KEY: i64 = 2;

impl Functions for Natives {
    fn array_map(cx: &mut Context, callback: Option<&Callable>, array: &Array, others: &[Value]) -> Result<Array> {
        match (callback, others) {
            (Some(callback), []) if !array.is_empty() => {
                array.try_map(|value| cx.call(callback, slice::from_ref(value)))
            }
            (_, []) => Ok(array.clone()),
            _ => map_rows(cx, callback, std::iter::once(array).chain(arrays_in(others))),
        }
    }

    fn array_filter(cx: &mut Context, array: &Array, callback: Option<&Callable>, mode: i64) -> Result<Array> {
        let Some(callback) = callback else { return filter(array, |_, value| Ok(value.to_bool())) };
        filter(
            array,
            #[inline(always)]
            |key, value| {
                let verdict = match mode {
                    0 => cx.call(callback, slice::from_ref(value)),
                    ARRAY_FILTER_USE_KEY => cx.call(callback, &[key.to_value()]),
                    _ => cx.call(callback, &[value.clone_element(), key.to_value()]),
                };
                Ok(verdict?.to_bool())
            },
        )
    }

    fn array_reduce(cx: &mut Context, array: &Array, callback: &Callable, initial: &Value) -> Result<Value> {
        array.values().try_fold(initial.clone(), |carry, value| cx.call(callback, &[carry, value.clone_element()]))
    }

    fn array_find(cx: &mut Context, array: &Array, callback: &Callable) -> Result<Value> {
        Ok(first_judged(cx, array, callback, true)?.map(|(_, value)| value.clone_unref()).into())
    }

    fn array_find_key(cx: &mut Context, array: &Array, callback: &Callable) -> Result<Value> {
        Ok(first_judged(cx, array, callback, true)?.map(|(key, _)| key).into())
    }

    fn array_any(cx: &mut Context, array: &Array, callback: &Callable) -> Result<bool> {
        Ok(first_judged(cx, array, callback, true)?.is_some())
    }

    fn array_all(cx: &mut Context, array: &Array, callback: &Callable) -> Result<bool> {
        Ok(first_judged(cx, array, callback, false)?.is_none())
    }

    fn array_walk(cx: &mut Context, subject: &Ref, callback: &Callable, extra: Option<&Value>) -> Result {
        Walk { callback, extra, open: None }.run(cx, subject)
    }

    fn array_walk_recursive(cx: &mut Context, subject: &Ref, callback: &Callable, extra: Option<&Value>) -> Result {
        Walk { callback, extra, open: Some(Vec::new()) }.run(cx, subject)
    }
}

/// Maps the first values of all the arrays, then the second ones, and so on. Short arrays give null.
fn map_rows<'a>(
    cx: &mut Context,
    callback: Option<&Callable>,
    arrays: impl Iterator<Item = &'a Array>,
) -> Result<Array> {
    let mut columns: Vec<_> = arrays.map(Array::values).collect();
    let len = columns.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
    let (mut mapped, mut row) = (Array::with_capacity(len), Vec::with_capacity(columns.len()));
    for _ in 0..len {
        row.extend(columns.iter_mut().map(|column| column.next().map_or(Value::NULL, Value::clone_element)));
        mapped.push(callback.map_or_else(|| Ok(list_of(&row).into()), |callback| cx.call(callback, &row))?);
        row.clear();
    }
    Ok(mapped)
}

/// The first element on which the callback gives this verdict.
fn first_judged<'a>(
    cx: &mut Context,
    array: &'a Array,
    callback: &Callable,
    verdict: bool,
) -> Result<Option<(Key<'a>, &'a Value)>> {
    for (key, value) in array {
        if cx.call(callback, &[value.clone_element(), key.to_value()])?.to_bool() == verdict {
            return Ok(Some((key, value)));
        }
    }
    Ok(None)
}

/// A walk over a variable that the callback may change at any time.
struct Walk<'a> {
    callback: &'a Callable,
    extra: Option<&'a Value>,
    /// The addresses of the variables that a recursive walk is inside.
    open: Option<Vec<usize>>,
}

impl Walk<'_> {
    fn run(&mut self, cx: &mut Context, subject: &Ref) -> Result {
        let mut position = 0;
        while let Some(next) = subject.with_array(|array| Loan::start(array, position)) {
            let Some((key, element, loan)) = next else { return Ok(()) };
            self.visit(cx, key, element)?;
            position = subject.with_array(|array| loan.end(array)).unwrap_or(0);
        }
        match subject.get().as_object() {
            Some(object) => cx.initialize_object(object).and_then(|object| self.run_on_object(cx, &object)),
            None => Err(cx.error("TypeError", "Iterated value is no longer an array or object")),
        }
    }

    fn run_on_object(&mut self, cx: &mut Context, object: &Object) -> Result {
        let keys = cx.stored_properties(object).key_list();
        let declared = keys.len().saturating_sub(object.dynamic_properties().map_or(0, |table| table.len()));
        for (rank, key) in keys.values().enumerate() {
            // The callback may have changed or removed the property by now.
            let name = key.to_str(cx)?;
            let value = if rank < declared {
                cx.stored_properties(object).get(&name).cloned()
            } else {
                object.dynamic_properties().and_then(|table| table.get(Key::Str(&name)).cloned())
            };
            let Some(element) = value.map(|mut value| value.make_reference()) else { continue };
            cx.restore_property(object, &name, (&element).into())?;
            self.visit(cx, key.clone(), element)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn visit(&mut self, cx: &mut Context, key: Value, element: Ref) -> Result {
        let Some(open) = self.open.as_mut().filter(|_| element.get().tag() == Tag::Array) else {
            let arguments = [element.into(), key, self.extra.into()];
            return cx.call(self.callback, &arguments[..2 + usize::from(self.extra.is_some())]).map(drop);
        };
        if open.contains(&element.address()) {
            return Err(cx.error("Error", "Recursion detected"));
        }
        cx.check_stack()?;
        open.push(element.address());
        self.run(cx, &element)?;
        self.open.as_mut().map(Vec::pop);
        Ok(())
    }
}

/// An element that has been made a reference for the callback.
struct Loan {
    position: u32,
    array_address: usize,
    element_address: usize,
}

impl Loan {
    /// Lends the first element at or after a position, and gives its key too.
    #[inline(always)]
    fn start(array: &mut Array, position: u32) -> Option<(Value, Ref, Self)> {
        let (position, key) = array.entry_from(position).map(|(position, key, _)| (position, key.to_value()))?;
        let element = array.slots_mut()[position as usize].make_reference();
        let loan = Self { position, array_address: array.address(), element_address: element.address() };
        Some((key, element, loan))
    }

    /// Returns the position to go on from. If the callback put another array in the variable, that one is walked instead.
    #[inline(always)]
    fn end(&self, array: &mut Array) -> u32 {
        let position = self.position as usize;
        let element = array.slots().get(position).and_then(Value::as_reference);
        if element.is_none_or(|element| element.address() != self.element_address) {
            return if array.address() == self.array_address { self.position + 1 } else { array.cursor() };
        }
        // A reference that the callback did not keep would only slow later reads down.
        if array.is_unique() {
            let slot = &mut array.slots_mut()[position];
            *slot = slot.clone_element();
        }
        self.position + 1
    }
}
