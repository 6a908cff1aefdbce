//! `WeakReference` and `WeakMap`.
//!
//! Both name an object by its id, which is reused once the object dies. So every operation first hears of the deaths
//! since the last one.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use howdah_ext_api::linked::{Array, Context, NativeState, Object, Result, This, Tracer, Value, cat, heap};
use howdah_interp::Vm;

howdah_ext_api::declarations!("weak");

/// What holds one object weakly.
#[derive(Default)]
struct Holders {
    /// The id of its `WeakReference`, which may have died first.
    reference: Option<u32>,
    tables: smallvec::SmallVec<[Weak<RefCell<Array>>; 1]>,
}

/// The holders of each weakly held object, by its id.
#[derive(Clone, Default)]
struct Registry(Rc<RefCell<foldhash::HashMap<u32, Holders>>>);

/// The id of the object that a `WeakReference` names, while that lives.
#[derive(Default)]
pub struct Referent(Option<u32>);

/// A `WeakMap`'s values, under the ids of their keys.
#[derive(Default)]
pub struct Map {
    table: Rc<RefCell<Array>>,
    /// Known once it has had a key, since a clone has to register itself.
    registry: Option<Registry>,
    /// The key whose value was last made a reference, so that it could be changed in place.
    lent: Option<i64>,
}

/// A position in a `WeakMap`.
#[derive(Default)]
pub struct Cursor {
    map: Option<Object>,
    position: u32,
}

impl Registry {
    /// The request's registry, rid of the objects that have died.
    fn of(cx: &mut Context) -> Self {
        let registry = cx.request_state::<Self>().clone();
        registry.bury_dead();
        registry
    }

    /// Brings the maps and references up to date.
    #[inline]
    fn refresh(cx: &mut Context) {
        if heap::has_obituaries() {
            Self::of(cx);
        }
    }

    fn bury_dead(&self) {
        // Releasing a value can kill more keys.
        while let dead @ [_, ..] = &heap::take_obituaries()[..] {
            for &id in dead {
                let Some(holders) = self.0.borrow_mut().remove(&id) else { continue };
                if let Some(state) = holders.reference_to(id).as_ref().and_then(Object::state::<Referent>) {
                    state.take();
                }
                for table in holders.tables.iter().filter_map(Weak::upgrade) {
                    let value = table.borrow_mut().remove(i64::from(id));
                    drop(value);
                }
            }
        }
    }

    fn add_table(&self, key: u32, table: &Rc<RefCell<Array>>) {
        let mut all = self.0.borrow_mut();
        let tables = &mut all.entry(key).or_default().tables;
        tables.retain(|other| other.strong_count() > 0 && other.as_ptr() != Rc::as_ptr(table));
        tables.push(Rc::downgrade(table));
    }
}

impl Holders {
    fn reference_to(&self, id: u32) -> Option<Object> {
        let names_it =
            |reference: &Object| reference.state::<Referent>().is_some_and(|state| state.borrow().0 == Some(id));
        heap::object(self.reference?).filter(names_it)
    }
}

/// Arranges to hear of an object's death as soon as it happens.
fn watch(cx: &mut Context, object: &Object) {
    object.hold_weakly();
    Vm::request_of(cx).on_weak_death = Some(|vm| drop(Registry::of(vm)));
}

/// An object's id, unless a map may still have a dead object under it.
#[inline]
fn current_id(object: &Value) -> Option<i64> {
    object.as_object().filter(|_| !heap::has_obituaries()).map(|object| object.id().into())
}

impl NativeState for Referent {}

impl Map {
    /// Makes the value that was lent a plain one again, unless the script has kept the reference.
    fn take_back(&mut self) {
        let mut table = self.table.borrow_mut();
        if let Some(value) = self.lent.take().and_then(|id| table.get_mut(id)) {
            *value = value.clone_element();
        }
    }

    /// The map must know its registry.
    fn insert(&self, object: &Object, value: &Value) {
        let (id, count) = (object.id(), self.table.borrow().len());
        self.table.borrow_mut().set(i64::from(id), value);
        if let Some(registry) = self.registry.as_ref().filter(|_| self.table.borrow().len() > count) {
            object.hold_weakly();
            registry.add_table(id, &self.table);
        }
    }
}

impl NativeState for Map {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        if let Ok(table) = self.table.try_borrow() {
            table
                .iter()
                .filter_map(|(key, value)| Some((key.as_int()?, value)))
                .for_each(|(id, value)| tracer.keyed_value(id as u32, value));
        }
    }

    fn element(&self, object: &Value) -> Option<Value> {
        self.table.try_borrow().ok()?.get(current_id(object)?).map(Value::clone_unref)
    }

    fn has_element(&self, object: &Value) -> Option<bool> {
        Some(self.table.try_borrow().ok()?.get(current_id(object)?).is_some_and(|value| !value.unref().is_null()))
    }

    fn set_element(&mut self, object: &Value, value: &Value) -> Option<()> {
        current_id(object).and(self.registry.as_ref()).and(object.as_object()).map(|object| self.insert(object, value))
    }

    fn duplicate(&self) -> Option<Self> {
        let Some(registry) = &self.registry else { return Some(Self::default()) };
        registry.bury_dead();
        let table = Rc::new(self.table.as_ref().clone());
        // The collector takes each map to own its values, so two must not share a table.
        table.borrow_mut().slots_mut();
        table.borrow().keys().filter_map(|key| key.as_int()).for_each(|key| registry.add_table(key as u32, &table));
        Some(Self { table, registry: Some(registry.clone()), lent: None })
    }
}

impl NativeState for Cursor {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.map.iter().for_each(|map| tracer.object(map));
    }
}

impl WeakReferenceMethods for Natives {
    fn create(cx: &mut Context, object: &Object) -> Result<Object> {
        let (registry, id) = (Registry::of(cx), object.id());
        if let Some(existing) = registry.0.borrow().get(&id).and_then(|holders| holders.reference_to(id)) {
            return Ok(existing);
        }
        let class = cx.class("WeakReference")?;
        let reference = cx.instantiate(class)?;
        reference.state::<Referent>().inspect(|state| state.borrow_mut().0 = Some(id));
        registry.0.borrow_mut().entry(id).or_default().reference = Some(reference.id());
        watch(cx, object);
        Ok(reference)
    }

    fn get(cx: &mut Context, this: This<'_, Referent>) -> Result<Option<Object>> {
        Registry::refresh(cx);
        Ok(this.get().0.and_then(heap::object))
    }
}

/// Checks a key, and brings the maps up to date.
fn key_object<'a>(cx: &mut Context, key: &'a Value) -> Result<(&'a Object, i64)> {
    Registry::refresh(cx);
    key.as_object().map(|object| (object, object.id().into())).ok_or_else(|| match Vm::of(cx).is_appending() {
        true => cx.error("Error", "Cannot append to WeakMap"),
        false => cx.error("TypeError", "WeakMap key must be an object"),
    })
}

fn take_element(value: &mut Value, wants_reference: bool) -> Value {
    if wants_reference { value.make_reference().into() } else { value.clone_unref() }
}

impl WeakMapMethods for Natives {
    fn offset_get(cx: &mut Context, this: This<'_, Map>, object: &Value) -> Result<Value> {
        let (object, id) = key_object(cx, object)?;
        let wants_reference = cx.wants_reference();
        if wants_reference {
            this.get_mut().take_back();
            this.get_mut().lent = Some(id);
        }
        let fetch = |value: &mut Value| take_element(value, wants_reference);
        let value = this.get().table.borrow_mut().get_mut(id).map(fetch);
        value.ok_or_else(|| {
            cx.error("Error", cat!("Object ", object.display_name(), "#", id, " not contained in WeakMap"))
        })
    }

    fn offset_set(cx: &mut Context, this: This<'_, Map>, object: &Value, value: &Value) -> Result {
        let (object, _) = key_object(cx, object)?;
        let mut map = this.get_mut();
        if map.registry.is_none() {
            watch(cx, object);
            map.registry = Some(Registry::of(cx));
        }
        map.insert(object, value);
        Ok(())
    }

    fn offset_exists(cx: &mut Context, this: This<'_, Map>, object: &Value) -> Result<bool> {
        let (_, id) = key_object(cx, object)?;
        Ok(this.get().table.borrow().get(id).is_some_and(|value| !value.unref().is_null()))
    }

    fn offset_unset(cx: &mut Context, this: This<'_, Map>, object: &Value) -> Result {
        let (_, id) = key_object(cx, object)?;
        let old = this.get().table.borrow_mut().remove(id);
        drop(old);
        Ok(())
    }

    fn count(cx: &mut Context, this: This<'_, Map>) -> Result<i64> {
        Registry::refresh(cx);
        Ok(this.get().table.borrow().len() as i64)
    }

    fn dump(cx: &mut Context, this: This<'_, Map>) -> Result<Array> {
        Registry::of(cx);
        this.get_mut().take_back();
        let describe = |(key, value): (howdah_ext_api::linked::Key<'_>, &Value)| {
            Some(Array::record([("key", heap::object(key.as_int()? as u32)?.into()), ("value", value.clone())]))
        };
        Ok(this.get().table.borrow().iter().filter_map(describe).collect())
    }

    fn get_iterator(cx: &mut Context, this: This<'_, Map>) -> Result<Object> {
        let class = cx.class("InternalIterator")?;
        let iterator = cx.instantiate(class)?;
        iterator.state::<Cursor>().inspect(|cursor| cursor.borrow_mut().map = Some(this.object().clone()));
        Ok(iterator)
    }
}

/// The position, key and value that a cursor has reached.
fn entry(cx: &mut Context, cursor: This<'_, Cursor>) -> Option<(u32, Option<Object>, Value)> {
    Registry::refresh(cx);
    let cursor = cursor.get();
    let map = cursor.map.as_ref()?.state::<Map>()?.borrow();
    let mut table = map.table.borrow_mut();
    let (position, id) =
        table.entry_from(cursor.position).and_then(|(position, key, _)| Some((position, key.as_int()?)))?;
    Some((
        position,
        heap::object(id as u32),
        take_element(&mut table.slots_mut()[position as usize], cx.wants_reference()),
    ))
}

impl InternalIteratorMethods for Natives {
    fn current(cx: &mut Context, this: This<'_, Cursor>) -> Result<Value> {
        Ok(entry(cx, this).map(|(_, _, value)| value).into())
    }

    fn key(cx: &mut Context, this: This<'_, Cursor>) -> Result<Value> {
        Ok(entry(cx, this).and_then(|(_, key, _)| key).into())
    }

    fn next(cx: &mut Context, this: This<'_, Cursor>) -> Result {
        entry(cx, this).inspect(|(position, ..)| this.get_mut().position = position + 1);
        Ok(())
    }

    fn valid(cx: &mut Context, this: This<'_, Cursor>) -> Result<bool> {
        Ok(entry(cx, this).is_some())
    }

    fn rewind(_: &mut Context, this: This<'_, Cursor>) -> Result {
        this.get_mut().position = 0;
        Ok(())
    }
}
