//! `SplObjectStorage`: a set of objects, each with a value.

use howdah_ext_api::linked::*;

use crate::persistence::{Reader, debug_info, ill_typed, list_of, part, serialized};

howdah_ext_api::declarations!("object_storage");

/// Both arrays are keyed by an object's id, or by what a subclass's `getHash` says.
#[derive(Clone, Default)]
pub struct ObjectStorage {
    /// Its internal pointer is the iterator's.
    objects: Array,
    /// Holds only what is not null, so a plain set pays nothing for it.
    infos: Array,
    index: i64,
    /// Depends on the class, so it is worked out on first use.
    has_custom_hash: Option<bool>,
}

impl NativeState for ObjectStorage {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        tracer.array(&self.objects);
        tracer.array(&self.infos);
    }

    fn duplicate(&self) -> Option<Self> {
        let mut copy = self.clone();
        copy.rewind();
        Some(copy)
    }

    fn element(&self, object: &Value) -> Option<Value> {
        self.find(id_key(object.as_object()?))
    }

    fn has_element(&self, object: &Value) -> Option<bool> {
        Some(self.objects.contains_key(id_key(object.as_object()?)))
    }

    fn set_element(&mut self, object: &Value, info: &Value) -> Option<()> {
        object.as_object().map(|object| self.insert(id_key(object), object, info))
    }

    fn step(&mut self, has_started: bool, element: &mut (Value, Value)) -> Option<bool> {
        if has_started {
            self.advance();
        }
        let Some((_, object)) = self.current() else { return Some(false) };
        element.0.replace(object.clone());
        element.1.replace(self.index.into());
        Some(true)
    }

    fn compare(&self, other: &Self) -> Option<i32> {
        let has_same_info = |key| self.info(key).identical_shallow(&other.info(key)) != Some(false);
        let is_same = self.objects.len() == other.objects.len()
            && self.objects.keys().all(|key| other.objects.contains_key(key) && has_same_info(key));
        (!is_same).then_some(1)
    }
}

#[inline(always)]
fn id_key(object: &Object) -> Key<'static> {
    Key::Int(object.id().into())
}

impl ObjectStorage {
    /// The value of an object that is there.
    #[inline(always)]
    fn find(&self, key: Key<'_>) -> Option<Value> {
        self.infos.get(key).cloned().or_else(|| self.objects.contains_key(key).then_some(Value::NULL))
    }

    #[inline(always)]
    fn insert(&mut self, key: Key<'_>, object: &Object, info: &Value) {
        let slot = self.objects.entry(key);
        if slot.is_null() {
            slot.replace(object.into());
        }
        self.set_info(key, info.clone());
    }

    fn rewind(&mut self) {
        self.objects.set_cursor(0);
        self.index = 0;
    }

    fn advance(&mut self) {
        if let Some((position, ..)) = self.objects.entry_from(self.objects.cursor()) {
            self.objects.set_cursor(position + 1);
        }
        self.index += 1;
    }

    #[inline(always)]
    fn current(&self) -> Option<(Key<'_>, &Value)> {
        self.objects.entry_from(self.objects.cursor()).map(|(_, key, object)| (key, object))
    }

    fn info(&self, key: Key<'_>) -> Value {
        self.infos.get(key).cloned().into()
    }

    #[inline(always)]
    fn set_info(&mut self, key: Key<'_>, info: Value) {
        if info.is_null() { drop(self.infos.remove(key)) } else { self.infos.set(key, info) }
    }

    /// Each object and its value.
    fn pairs(&self) -> Vec<(Object, Value)> {
        self.objects.iter().filter_map(|(key, object)| Some((object.as_object()?.clone(), self.info(key)))).collect()
    }
}

/// Acts on the storage with an object's key.
#[inline(always)]
fn with_key<T>(
    cx: &mut Context,
    this: This<'_, ObjectStorage>,
    object: &Object,
    action: impl FnOnce(&mut ObjectStorage, Key<'_>) -> T,
) -> Result<T> {
    let is_custom = *this.get_mut().has_custom_hash.get_or_insert_with(|| cx.is_overridden(this.object(), "getHash"));
    if !is_custom {
        return Ok(action(&mut this.get_mut(), id_key(object)));
    }
    let hash = cx.call_method(this.object(), "getHash", &[object.into()])?;
    let Some(hash) = hash.as_str() else {
        let problem = cat!("::getHash(): Return value must be of type string, ", hash.describe(), " returned");
        return Err(cx.error("TypeError", cat!(this.object().display_name(), problem)));
    };
    Ok(action(&mut this.get_mut(), Key::Str(hash)))
}

#[inline(always)]
fn object_argument<'a>(cx: &mut Context, value: &'a Value) -> Result<&'a Object> {
    value.as_object().ok_or_else(|| cx.argument_type_error(1, "object", value))
}

fn pairs_of(storage: &Object) -> Vec<(Object, Value)> {
    This::<ObjectStorage>::of(storage).map(|storage| storage.get().pairs()).unwrap_or_default()
}

impl SplObjectStorageMethods for Natives {
    fn attach(cx: &mut Context, this: This<'_, ObjectStorage>, object: &Object, info: &Value) -> Result {
        with_key(cx, this, object, |storage, key| storage.insert(key, object, info))
    }

    fn detach(cx: &mut Context, this: This<'_, ObjectStorage>, object: &Object) -> Result {
        with_key(cx, this, object, |storage, key| {
            storage.objects.remove(key);
            storage.infos.remove(key);
            storage.rewind();
        })
    }

    fn contains(cx: &mut Context, this: This<'_, ObjectStorage>, object: &Object) -> Result<bool> {
        with_key(cx, this, object, |storage, key| storage.objects.contains_key(key))
    }

    fn add_all(cx: &mut Context, this: This<'_, ObjectStorage>, storage: &Object) -> Result<i64> {
        pairs_of(storage).iter().try_for_each(|(object, info)| Self::attach(cx, this, object, info))?;
        this.get_mut().index = 0;
        Self::count(cx, this, 0)
    }

    fn remove_all(cx: &mut Context, this: This<'_, ObjectStorage>, storage: &Object) -> Result<i64> {
        pairs_of(storage).iter().try_for_each(|(object, _)| Self::detach(cx, this, object))?;
        this.get_mut().rewind();
        Self::count(cx, this, 0)
    }

    fn remove_all_except(cx: &mut Context, this: This<'_, ObjectStorage>, storage: &Object) -> Result<i64> {
        for (object, _) in pairs_of(this.object()) {
            if !This::of(storage).map_or(Ok(false), |kept| Self::contains(cx, kept, &object))? {
                Self::detach(cx, this, &object)?;
            }
        }
        this.get_mut().rewind();
        Self::count(cx, this, 0)
    }

    fn get_info(_: &mut Context, this: This<'_, ObjectStorage>) -> Result<Value> {
        let storage = this.get();
        Ok(storage.current().map(|(key, _)| storage.info(key)).into())
    }

    fn set_info(_: &mut Context, this: This<'_, ObjectStorage>, info: &Value) -> Result {
        let mut storage = this.get_mut();
        if let Some(key) = storage.current().map(|(key, _)| key.to_value()) {
            storage.set_info(key.as_str().map_or_else(|| Key::Int(key.to_int_silently()), Key::Str), info.clone());
        }
        Ok(())
    }

    fn count(_: &mut Context, this: This<'_, ObjectStorage>, _mode: i64) -> Result<i64> {
        Ok(this.get().objects.len() as i64)
    }

    fn rewind(_: &mut Context, this: This<'_, ObjectStorage>) -> Result {
        this.get_mut().rewind();
        Ok(())
    }

    fn valid(_: &mut Context, this: This<'_, ObjectStorage>) -> Result<bool> {
        Ok(this.get().current().is_some())
    }

    fn key(_: &mut Context, this: This<'_, ObjectStorage>) -> Result<i64> {
        Ok(this.get().index)
    }

    fn current(cx: &mut Context, this: This<'_, ObjectStorage>) -> Result<Object> {
        let object = this.get().current().and_then(|(_, object)| object.as_object().cloned());
        object.ok_or_else(|| cx.error("RuntimeException", "Called current() on invalid iterator"))
    }

    fn next(_: &mut Context, this: This<'_, ObjectStorage>) -> Result {
        this.get_mut().advance();
        Ok(())
    }

    fn seek(cx: &mut Context, this: This<'_, ObjectStorage>, offset: i64) -> Result {
        if !(0..this.get().objects.len() as i64).contains(&offset) {
            return Err(cx.error("OutOfBoundsException", cat!("Seek position ", offset, " is out of range")));
        }
        let mut storage = this.get_mut();
        if offset < storage.index {
            storage.rewind();
        }
        (storage.index..offset).for_each(|_| storage.advance());
        Ok(())
    }

    fn unserialize(cx: &mut Context, this: This<'_, ObjectStorage>, data: &Str) -> Result {
        if data.is_empty() {
            return Ok(());
        }
        let mut reader = Reader::new(data);
        reader.expect(cx, "x:")?;
        for _ in 0..reader.value(cx, |count| count.as_int().filter(|&count| count >= 0))? {
            let object = reader.value(cx, Value::into_object)?;
            let info = if reader.accept(",") { reader.value(cx, Some)? } else { Value::NULL };
            Self::attach(cx, this, &object, &info)?;
            reader.expect(cx, ";")?;
        }
        reader.expect(cx, "m:")?;
        let properties = reader.value(cx, Value::into_array)?;
        cx.restore_properties(this.object(), &properties)
    }

    fn serialize(cx: &mut Context, this: This<'_, ObjectStorage>) -> Result<Str> {
        let pairs = pairs_of(this.object());
        let mut text = cat!("x:i:", pairs.len(), ";");
        for (object, info) in pairs {
            text.extend(cat!(serialized(cx, object)?, ",", serialized(cx, info)?, ";"));
        }
        let properties = cx.stored_properties(this.object());
        Ok(Str::concat(&[&text, b"m:", &serialized(cx, properties)?]))
    }

    fn offset_exists(cx: &mut Context, this: This<'_, ObjectStorage>, object: &Value) -> Result<bool> {
        let object = object_argument(cx, object)?;
        Self::contains(cx, this, object)
    }

    fn offset_get(cx: &mut Context, this: This<'_, ObjectStorage>, object: &Value) -> Result<Value> {
        let object = object_argument(cx, object)?;
        let info = with_key(cx, this, object, |storage, key| storage.find(key))?;
        info.ok_or_else(|| cx.error("UnexpectedValueException", "Object not found"))
    }

    fn offset_set(cx: &mut Context, this: This<'_, ObjectStorage>, object: &Value, info: &Value) -> Result {
        let object = object_argument(cx, object)?;
        Self::attach(cx, this, object, info)
    }

    fn offset_unset(cx: &mut Context, this: This<'_, ObjectStorage>, object: &Value) -> Result {
        let object = object_argument(cx, object)?;
        Self::detach(cx, this, object)
    }

    fn get_hash(cx: &mut Context, _: This<'_, ObjectStorage>, object: &Object) -> Result<Str> {
        cx.call_function("spl_object_hash", &[object.into()])?.to_str(cx)
    }

    fn magic_serialize(cx: &mut Context, this: This<'_, ObjectStorage>) -> Result<Array> {
        let flat: Array =
            pairs_of(this.object()).into_iter().flat_map(|(object, info)| [object.into(), info]).collect();
        Ok(list_of([flat.into(), cx.stored_properties(this.object()).into()]))
    }

    fn magic_unserialize(cx: &mut Context, this: This<'_, ObjectStorage>, data: &Array) -> Result {
        let (Some(flat), Some(properties)) = (part(data, 0).into_array(), part(data, 1).into_array()) else {
            return Err(ill_typed(cx));
        };
        if flat.len() % 2 != 0 {
            return Err(cx.error("UnexpectedValueException", "Odd number of elements"));
        }
        let mut values = flat.values().map(Value::clone_unref);
        while let (Some(object), Some(info)) = (values.next(), values.next()) {
            let object = object.into_object().ok_or_else(|| cx.error("UnexpectedValueException", "Non-object key"))?;
            Self::attach(cx, this, &object, &info)?;
        }
        cx.restore_properties(this.object(), &properties)
    }

    fn debug_info(cx: &mut Context, this: This<'_, ObjectStorage>) -> Result<Array> {
        Ok(describe_pairs(cx, this.object(), pairs_of(this.object())))
    }
}

/// How a dump shows objects with their values.
pub fn describe_pairs(cx: &mut Context, owner: &Object, pairs: Vec<(Object, Value)>) -> Array {
    let storage: Array =
        pairs.into_iter().map(|(object, info)| Array::record([("obj", object.into()), ("inf", info)])).collect();
    debug_info(cx, owner, "SplObjectStorage", [("storage", storage.into())])
}
