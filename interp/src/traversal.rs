//! Walking a `Traversable`, for `foreach`, `yield from` and builtins.
//!
//! A walk holds its iterator in an object of its own, as PHP's does. Scripts notice only that it takes an id.

use howdah_value::{Object, Result, Value, cat};

use crate::Vm;
use crate::class::{Class, ClassFlags};

/// The methods of `Iterator`, in the order of [`crate::class::Magic::iterator`].
#[derive(Clone, Copy)]
enum Method {
    Rewind,
    Valid,
    Current,
    Key,
    Next,
}

/// What a loop wants of each element.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub(crate) key: bool,
    pub(crate) reference: bool,
}

/// An element's value and key.
pub(crate) type Element = (Value, Value);

/// How many times `getIterator` may lead to another aggregate. PHP recurses, and so runs out of stack.
const MAX_AGGREGATES: u32 = 100_000;

/// Whether an iterator is the kind that PHP's own classes walk themselves with. It needs no holder.
fn is_internal(iterator: &Object) -> bool {
    iterator.class_name().as_bytes() == b"InternalIterator"
}

/// The iterator or generator of what [`Vm::start_traversal`] gave.
#[inline(always)]
pub(crate) fn iterator_of(traversal: &Object) -> &Object {
    if Class::of(traversal).flags.contains(ClassFlags::TRAVERSABLE) {
        return traversal;
    }
    // SAFETY: a holder has one slot, which nothing changes while a walk keeps it reachable.
    unsafe { &*traversal.slots_ptr() }.as_object().expect("a holder holds an iterator")
}

impl Vm {
    /// The iterator or generator that a `Traversable` leads to.
    pub(crate) fn find_iterator(&mut self, mut object: Object) -> Result<Object> {
        let mut hops = 0..MAX_AGGREGATES;
        while let Some(method) = Class::of(&object).magic.get_iterator {
            self.check_native_stack()?;
            hops.next().ok_or_else(|| self.overflow_native_stack())?;
            let inner = self.call_method(method, &object, &[])?.into_object();
            let inner =
                inner.filter(|inner| *inner != object && Class::of(inner).flags.contains(ClassFlags::TRAVERSABLE));
            let message = || {
                cat!(
                    "Objects returned by ",
                    object.display_name(),
                    "::getIterator() must be traversable or implement interface Iterator"
                )
            };
            object = inner.ok_or_else(|| self.error("Exception", message()))?;
        }
        Ok(object)
    }

    /// Starts a walk over an iterator or generator, which this rewinds.
    pub(crate) fn start_traversal(&mut self, iterator: Object, by_reference: bool) -> Result<Object> {
        let traversal = self.open_traversal(iterator, by_reference)?;
        self.rewind_traversal(&traversal).map(|()| traversal)
    }

    /// The first half of [`Vm::start_traversal`], which runs no PHP code.
    pub(crate) fn open_traversal(&mut self, iterator: Object, by_reference: bool) -> Result<Object> {
        if Class::of(&iterator).flags.contains(ClassFlags::GENERATOR) {
            self.check_generator_loop(&iterator, by_reference)?;
        } else if by_reference && !Self::iterates_by_reference(&iterator) {
            return Err(self.error("Error", "An iterator cannot be used with foreach by reference"));
        }
        if is_internal(&iterator) {
            return Ok(iterator);
        }
        let class = self.traversal_class();
        let holder = self.allocate_object(class);
        holder.replace_slot(0, iterator.into());
        Ok(holder)
    }

    pub(crate) fn rewind_traversal(&mut self, traversal: &Object) -> Result {
        match iterator_of(traversal) {
            generator if Class::of(generator).flags.contains(ClassFlags::GENERATOR) => self.generator_rewind(generator),
            iterator => self.call_iterator(iterator, Method::Rewind).map(drop),
        }
    }

    fn iterates_by_reference(iterator: &Object) -> bool {
        let current = Class::of(iterator).magic.iterator.map(|methods| methods[Method::Current as usize]);
        current.is_some_and(crate::element::is_array_wrapper_method) || is_internal(iterator)
    }

    fn call_iterator(&mut self, iterator: &Object, method: Method) -> Result<Value> {
        match Class::of(iterator).magic.iterator {
            Some(methods) => self.call_method(methods[method as usize], iterator, &[]),
            None => {
                Err(self
                    .error("Error", cat!("Object of type ", iterator.display_name(), " did not create an Iterator")))
            }
        }
    }

    /// A walk's first element, or if it has `started`, its next.
    #[inline]
    pub(crate) fn advance_traversal(
        &mut self,
        traversal: &Object,
        started: bool,
        wanted: Wanted,
    ) -> Result<Option<Element>> {
        let iterator = iterator_of(traversal);
        if Class::of(iterator).flags.contains(ClassFlags::GENERATOR) {
            return self.advance_generator(iterator, started, wanted);
        }
        let mut element = (Value::NULL, Value::NULL);
        if Class::of(iterator).unit.is_builtin()
            && !wanted.reference
            && let Some(is_valid) = iterator.step(started, &mut element)
        {
            return Ok(is_valid.then(|| (element.0.take(), element.1.take())));
        }
        if started {
            self.call_iterator(iterator, Method::Next)?;
        }
        if !self.call_iterator(iterator, Method::Valid)?.to_bool() {
            return Ok(None);
        }
        let value = match Class::of(iterator).magic.iterator {
            Some(methods) if wanted.reference => {
                self.call_for_reference(methods[Method::Current as usize], iterator, &[])?
            }
            _ => self.call_iterator(iterator, Method::Current)?,
        };
        Ok(Some((value, if wanted.key { self.call_iterator(iterator, Method::Key)? } else { Value::NULL })))
    }

    /// Walks an array or `Traversable` until `each`, which gets the key and then the value, returns false.
    pub fn iterate_value(
        &mut self,
        iterable: &Value,
        each: &mut dyn FnMut(&mut Self, Value, Value) -> Result<bool>,
    ) -> Result {
        let iterable = iterable.clone_unref();
        if let Some(object) = iterable.as_object() {
            let iterator = self.find_iterator(object.clone())?;
            let (traversal, mut started) = (self.start_traversal(iterator, false)?, false);
            while let Some((value, key)) =
                self.advance_traversal(&traversal, started, Wanted { key: true, reference: false })?
                && each(self, key, value)?
            {
                started = true;
            }
        }
        for (key, value) in iterable.as_array().into_iter().flatten() {
            if !each(self, key.to_value(), value.clone_unref())? {
                break;
            }
        }
        Ok(())
    }
}
