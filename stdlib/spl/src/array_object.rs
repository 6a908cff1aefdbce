//! `ArrayObject` and `ArrayIterator`.

use howdah_ext_api::linked::*;

use crate::backing::{Backing, Cursor, Storage, Wrapper, chain};
use crate::persistence::{Reader, debug_info, ill_typed, list_of, part, serialized};

howdah_ext_api::declarations!("array_object");

const PUBLIC_FLAGS: i64 = 0xffff;
/// Marks serialized data whose elements are the object's own properties.
const IS_SELF: i64 = 1 << 24;

fn set_storage(cx: &mut Context, this: This<'_, Wrapper>, source: &Value) -> Result {
    let storage = match source.view() {
        View::Array(array) => Storage::Array(array.clone()),
        View::Object(object) => object_storage(cx, this, object)?,
        _ => return Err(cx.error("InvalidArgumentException", "Passed variable is not an array or object")),
    };
    let mut wrapper = this.get_mut();
    (wrapper.storage, wrapper.cursor) = (storage, Cursor::default());
    Ok(())
}

fn object_storage(cx: &mut Context, this: This<'_, Wrapper>, object: &Object) -> Result<Storage> {
    let advice = " is deprecated, as it allows violating class constraints and invariants";
    let class = base_class(cx, this);
    cx.report(Level::DEPRECATED, cat!("Using an object as a backing array for ", class, advice))?;
    let problem = if chain(object).any(|link| link == *this.object()) {
        return Ok(Storage::OwnProperties);
    } else if object.state::<Wrapper>().is_some() {
        return Ok(Storage::Wrapper(object.clone()));
    } else if cx.class_info(cx.class_of(object)).is_enum {
        cat!("Enums are not compatible with ")
    } else if object.shown_properties().is_some() {
        cat!("Overloaded object of type ", object.display_name(), " is not compatible with ")
    } else {
        return cx.initialize_object(object).map(Storage::Properties);
    };
    Err(cx.error("InvalidArgumentException", cat!(problem, this.object().display_name())))
}

/// The flags that a new wrapper takes over from the one that it wraps.
fn inherited_flags(source: &Value) -> Option<i64> {
    Some(This::<Wrapper>::of(source.as_object()?)?.get().flags)
}

fn initialise(cx: &mut Context, this: This<'_, Wrapper>, source: &Value, flags: i64) -> Result {
    let inherited = inherited_flags(source).filter(|_| cx.argument_count() == 1);
    this.get_mut().flags = inherited.unwrap_or(flags & PUBLIC_FLAGS);
    set_storage(cx, this, source)
}

fn base_class(cx: &mut Context, this: This<'_, Wrapper>) -> &'static str {
    if cx.is_instance(this.object(), "ArrayIterator") { "ArrayIterator" } else { "ArrayObject" }
}

fn iterator_class_argument(cx: &mut Context, position: usize, name: &Str) -> Result<Class> {
    cx.find_class(name)?.filter(|&class| cx.is_subclass(class, b"ArrayIterator")).ok_or_else(|| {
        cx.argument_exception(
            "TypeError",
            position,
            cat!("must be a class name derived from ArrayIterator, ", name, " given"),
        )
    })
}

/// What an offset is used for, which decides the wording when it has the wrong type.
#[derive(Clone, Copy)]
enum Use {
    Access,
    Test,
    Unset,
}

/// Acts with the array key that an offset stands for.
#[inline(always)]
fn with_key<T>(
    cx: &mut Context,
    offset: &Value,
    purpose: Use,
    action: impl FnOnce(&mut Context, Key<'_>) -> Result<T>,
) -> Result<T> {
    let converted = if Key::of(offset).is_some() { None } else { offset.to_key(cx)? };
    match Key::of(converted.as_ref().unwrap_or(offset)) {
        Some(key) => action(cx, key),
        None => Err(illegal_offset(cx, offset, purpose)),
    }
}

#[cold]
fn illegal_offset(cx: &mut Context, offset: &Value, purpose: Use) -> Throw {
    let (verb, place) = match purpose {
        Use::Access => ("access", "on ArrayObject"),
        Use::Test => ("access", "in isset or empty"),
        Use::Unset => ("unset", "on ArrayObject"),
    };
    cx.error("TypeError", cat!("Cannot ", verb, " offset of type ", offset.type_or_class_name(), " ", place))
}

#[inline(always)]
fn element(cx: &mut Context, this: This<'_, Wrapper>, key: Key<'_>) -> Option<Value> {
    if let Some(array) = this.get().own_array() {
        return array.get(key).map(Value::clone_unref);
    }
    Backing::of(this.object()).everything(cx).get(key).map(Value::clone_unref)
}

/// Sorts with the array function of the same name.
fn sort(cx: &mut Context, this: This<'_, Wrapper>, function: &str, option: Option<Value>) -> Result {
    let backing = Backing::for_writing(cx, this)?;
    let elements = Ref::new(backing.change(|array| array.clone()).into());
    let arguments: Vec<Value> = std::iter::once((&elements).into()).chain(option).collect();
    this.get_mut().is_sorting = true;
    let outcome = cx.call_function(function, &arguments);
    this.get_mut().is_sorting = false;
    backing.change(|array| *array = elements.take().into_array().unwrap_or_default());
    outcome.map(drop)
}

/// The flags and the storage, as they are serialized.
fn persistent_parts(this: This<'_, Wrapper>) -> (i64, Value) {
    let wrapper = this.get();
    match &wrapper.storage {
        Storage::Array(array) => (wrapper.flags, array.into()),
        Storage::Wrapper(object) | Storage::Properties(object) => (wrapper.flags, object.into()),
        Storage::OwnProperties => (wrapper.flags | IS_SELF, Value::NULL),
    }
}

fn restore(cx: &mut Context, this: This<'_, Wrapper>, flags: i64, storage: &Value, properties: &Array) -> Result {
    this.get_mut().flags = flags & PUBLIC_FLAGS;
    match flags & IS_SELF {
        0 => set_storage(cx, this, storage)?,
        _ => this.get_mut().storage = Storage::OwnProperties,
    }
    cx.restore_properties(this.object(), properties)
}

impl ArrayObjectMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Wrapper>, array: &Value, flags: i64, iterator_class: &Str) -> Result {
        if cx.argument_count() > 2 {
            let class = iterator_class_argument(cx, 3, iterator_class)?;
            this.get_mut().iterator_class = Some(class);
        }
        initialise(cx, this, array, flags)
    }

    fn offset_exists(cx: &mut Context, this: This<'_, Wrapper>, key: &Value) -> Result<bool> {
        with_key(cx, key, Use::Test, |cx, key| Ok(element(cx, this, key).is_some()))
    }

    fn offset_get(cx: &mut Context, this: This<'_, Wrapper>, key: &Value) -> Result<Value> {
        if cx.wants_reference() {
            let backing = Backing::for_writing(cx, this)?;
            let key = if key.is_null() { backing.everything(cx).next_index().into() } else { key.clone() };
            return with_key(cx, &key, Use::Access, |cx, key| backing.reference_to(cx, key));
        }
        with_key(cx, key, Use::Access, |cx, key| {
            element(cx, this, key).map(Ok).unwrap_or_else(|| {
                let quote = if key.as_int().is_some() { "" } else { "\"" };
                cx.raise(Level::WARNING, &cat!("Undefined array key ", quote, key.to_str(), quote))
                    .map(|()| Value::NULL)
            })
        })
    }

    fn offset_set(cx: &mut Context, this: This<'_, Wrapper>, key: &Value, value: &Value) -> Result {
        if this.get_mut().set_element(key, value).is_some() {
            return Ok(());
        }
        let backing = Backing::for_writing(cx, this)?;
        if !key.is_null() {
            return with_key(cx, key, Use::Access, |cx, key| backing.set(cx, key, value.clone()));
        }
        let next = backing.everything(cx).next_index();
        next.map_or(Ok(()), |index| backing.set(cx, index.into(), value.clone()))
    }

    fn offset_unset(cx: &mut Context, this: This<'_, Wrapper>, key: &Value) -> Result {
        with_key(cx, key, Use::Unset, |cx, key| Backing::for_writing(cx, this)?.remove(cx, key))
    }

    fn append(cx: &mut Context, this: This<'_, Wrapper>, value: &Value) -> Result {
        if let Backing::Properties(_) = Backing::of(this.object()) {
            let class = base_class(cx, this);
            return Err(
                cx.error("Error", cat!("Cannot append properties to objects, use ", class, "::offsetSet() instead"))
            );
        }
        cx.call_method(this.object(), "offsetSet", &[Value::NULL, value.clone()]).map(drop)
    }

    fn get_array_copy(cx: &mut Context, this: This<'_, Wrapper>) -> Result<Array> {
        Ok(Backing::of(this.object()).everything(cx))
    }

    fn count(cx: &mut Context, this: This<'_, Wrapper>) -> Result<i64> {
        Ok(inspect(cx, this, |_, array| array.len() as i64))
    }

    fn get_flags(_: &mut Context, this: This<'_, Wrapper>) -> Result<i64> {
        Ok(this.get().flags)
    }

    fn set_flags(_: &mut Context, this: This<'_, Wrapper>, flags: i64) -> Result {
        this.get_mut().flags = flags & PUBLIC_FLAGS;
        Ok(())
    }

    fn asort(cx: &mut Context, this: This<'_, Wrapper>, flags: i64) -> Result {
        sort(cx, this, "asort", Some(flags.into()))
    }

    fn ksort(cx: &mut Context, this: This<'_, Wrapper>, flags: i64) -> Result {
        sort(cx, this, "ksort", Some(flags.into()))
    }

    fn uasort(cx: &mut Context, this: This<'_, Wrapper>, callback: &Value) -> Result {
        sort(cx, this, "uasort", Some(callback.clone()))
    }

    fn uksort(cx: &mut Context, this: This<'_, Wrapper>, callback: &Value) -> Result {
        sort(cx, this, "uksort", Some(callback.clone()))
    }

    fn natsort(cx: &mut Context, this: This<'_, Wrapper>) -> Result {
        sort(cx, this, "natsort", None)
    }

    fn natcasesort(cx: &mut Context, this: This<'_, Wrapper>) -> Result {
        sort(cx, this, "natcasesort", None)
    }

    fn unserialize(cx: &mut Context, this: This<'_, Wrapper>, data: &Str) -> Result {
        if data.is_empty() {
            return Ok(());
        }
        Backing::for_writing(cx, this)?;
        let (mut reader, mut storage) = (Reader::new(data), Value::NULL);
        reader.expect(cx, "x:")?;
        let flags = reader.value(cx, |flags| flags.as_int())?;
        if flags & IS_SELF == 0 {
            storage =
                reader.value(cx, |storage| matches!(storage.tag(), Tag::Array | Tag::Object).then_some(storage))?;
            reader.expect(cx, ";")?;
        }
        reader.expect(cx, "m:")?;
        let properties = reader.value(cx, Value::into_array)?;
        restore(cx, this, flags, &storage, &properties)
    }

    fn serialize(cx: &mut Context, this: This<'_, Wrapper>) -> Result<Str> {
        let ((flags, storage), properties) = (persistent_parts(this), cx.stored_properties(this.object()));
        let storage = if storage.is_null() { Vec::new() } else { cat!(serialized(cx, storage)?, ";") };
        Ok(Str::new(&cat!("x:i:", flags, ";", storage, "m:", serialized(cx, properties)?)))
    }

    fn magic_serialize(cx: &mut Context, this: This<'_, Wrapper>) -> Result<Array> {
        let (flags, storage) = persistent_parts(this);
        let iterator_class = this.get().iterator_class.map(|class| cx.class_info(class).name);
        let iterator_class = iterator_class.filter(|name| name.as_bytes() != b"ArrayIterator");
        Ok(list_of([flags.into(), storage, cx.stored_properties(this.object()).into(), iterator_class.into()]))
    }

    fn magic_unserialize(cx: &mut Context, this: This<'_, Wrapper>, data: &Array) -> Result {
        let (storage, class) = (part(data, 1), part(data, 3));
        let is_complete = !storage.is_undef() && (class.is_null() || class.as_str().is_some());
        let (Some(flags), Some(properties), true) = (part(data, 0).as_int(), part(data, 2).into_array(), is_complete)
        else {
            return Err(ill_typed(cx));
        };
        restore(cx, this, flags, &storage, &properties)?;
        let Some(name) = class.as_str() else { return Ok(()) };
        let problem = match cx.find_class(name)? {
            Some(class) if cx.is_subclass(class, b"ArrayIterator") => {
                this.get_mut().iterator_class = Some(class);
                return Ok(());
            }
            Some(_) => "'; this class does not implement the Iterator interface",
            None => "'; no such class exists",
        };
        Err(cx.error(
            "InvalidArgumentException",
            cat!("Cannot deserialize ArrayObject with iterator class '", name, problem),
        ))
    }

    fn get_iterator(cx: &mut Context, this: This<'_, Wrapper>) -> Result<Object> {
        let (class, flags) = (this.get().iterator_class, this.get().flags);
        let class = class.map_or_else(|| cx.class("ArrayIterator"), Ok)?;
        let iterator = cx.instantiate(class)?;
        let storage = Storage::Wrapper(this.object().clone());
        iterator
            .state()
            .map(|state| state.replace(Wrapper { storage, flags, is_iterator: true, ..Wrapper::default() }));
        Ok(iterator)
    }

    fn exchange_array(cx: &mut Context, this: This<'_, Wrapper>, array: &Value) -> Result<Array> {
        let (old, inherited) = (Backing::for_writing(cx, this)?.everything(cx), inherited_flags(array));
        this.get_mut().flags |= inherited.unwrap_or(0);
        set_storage(cx, this, array).map(|()| old)
    }

    fn set_iterator_class(cx: &mut Context, this: This<'_, Wrapper>, iterator_class: &Str) -> Result {
        let class = iterator_class_argument(cx, 1, iterator_class)?;
        this.get_mut().iterator_class = Some(class);
        Ok(())
    }

    fn get_iterator_class(cx: &mut Context, this: This<'_, Wrapper>) -> Result<Str> {
        Ok(this.get().iterator_class.map_or_else(|| "ArrayIterator".into(), |class| cx.class_info(class).name))
    }

    fn debug_info(cx: &mut Context, this: This<'_, Wrapper>) -> Result<Array> {
        let (class, storage) = (base_class(cx, this), persistent_parts(this).1);
        if storage.is_null() {
            return Ok(cx.stored_properties(this.object()));
        }
        Ok(debug_info(cx, this.object(), class, [("storage", storage)]))
    }
}

/// Looks at an iterator's elements and its place among them.
#[inline(always)]
fn inspect<T>(cx: &mut Context, this: This<'_, Wrapper>, look: impl FnOnce(&Cursor, &Array) -> T) -> T {
    if let Wrapper { storage: Storage::Array(array), cursor, .. } = &*this.get() {
        return look(cursor, array);
    }
    let elements = this.get().shared_array().unwrap_or_else(|| Backing::of(this.object()).visible(cx));
    look(&this.get().cursor, &elements)
}

impl ArrayIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Wrapper>, array: &Value, flags: i64) -> Result {
        this.get_mut().is_iterator = true;
        initialise(cx, this, array, flags)
    }

    fn rewind(_: &mut Context, this: This<'_, Wrapper>) -> Result {
        this.get_mut().cursor = Cursor::default();
        Ok(())
    }

    fn current(cx: &mut Context, this: This<'_, Wrapper>) -> Result<Value> {
        if cx.wants_reference() {
            return Self::key(cx, this).and_then(|key| Self::offset_get(cx, this, &key));
        }
        Ok(inspect(cx, this, |cursor, array| cursor.entry(array).map(|entry| entry.2.clone_unref()).into()))
    }

    fn key(cx: &mut Context, this: This<'_, Wrapper>) -> Result<Value> {
        Ok(inspect(cx, this, |cursor, array| cursor.entry(array).map(|entry| entry.1.to_value()).into()))
    }

    fn next(cx: &mut Context, this: This<'_, Wrapper>) -> Result {
        let cursor = inspect(cx, this, Cursor::advanced);
        this.get_mut().cursor = cursor;
        Ok(())
    }

    fn valid(cx: &mut Context, this: This<'_, Wrapper>) -> Result<bool> {
        Ok(inspect(cx, this, |cursor, array| cursor.entry(array).is_some()))
    }

    fn seek(cx: &mut Context, this: This<'_, Wrapper>, offset: i64) -> Result {
        let cursor = inspect(cx, this, |_, array| {
            let is_inside = (0..array.len() as i64).contains(&offset);
            is_inside.then(|| (0..offset).fold(Cursor::default(), |cursor, _| cursor.advanced(array)))
        });
        let cursor = cursor
            .ok_or_else(|| cx.error("OutOfBoundsException", cat!("Seek position ", offset, " is out of range")))?;
        this.get_mut().cursor = cursor;
        Ok(())
    }
}
