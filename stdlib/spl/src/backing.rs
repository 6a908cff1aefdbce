//! Where an `ArrayObject` or `ArrayIterator` keeps its elements: in an array, in an object, or in another of its kind.

use howdah_ext_api::linked::*;

const STD_PROP_LIST: i64 = 1;
const ARRAY_AS_PROPS: i64 = 2;

#[derive(Clone)]
pub enum Storage {
    Array(Array),
    /// Another wrapper, whose elements are shared.
    Wrapper(Object),
    /// The properties of a plain object.
    Properties(Object),
    OwnProperties,
}

impl Default for Storage {
    fn default() -> Self {
        Self::Array(Array::new())
    }
}

/// An iterator's place, which is after the element that it last left. That one's key finds the place again once the
/// array has been compacted.
#[derive(Clone, Default)]
pub struct Cursor(Option<(u32, Value)>);

impl Cursor {
    /// The current element, with its position.
    #[inline(always)]
    pub fn entry<'a>(&self, array: &'a Array) -> Option<(u32, Key<'a>, &'a Value)> {
        let Some((position, key)) = &self.0 else { return array.entry_from(0) };
        let has_moved =
            array.has_key_table() && array.entry_from(*position).is_none_or(|entry| Some(entry.1) != Key::of(key));
        array.entry_from(if has_moved { Self::find_again(array, *position, key) } else { *position } + 1)
    }

    /// Compaction only moves elements forwards. A key that is now further back was removed and added again.
    #[cold]
    fn find_again(array: &Array, position: u32, key: &Value) -> u32 {
        Key::of(key).and_then(|key| array.position_of(key)).map_or(position, |moved| moved.min(position))
    }

    #[inline(always)]
    pub fn advance(&mut self, array: &Array) {
        if let Some((position, key, _)) = self.entry(array) {
            let last = self.0.get_or_insert_default();
            last.0 = position;
            last.1.replace(key.to_value());
        }
    }

    #[inline(always)]
    pub fn advanced(&self, array: &Array) -> Self {
        let mut cursor = self.clone();
        cursor.advance(array);
        cursor
    }
}

/// The state of an `ArrayObject` or `ArrayIterator`.
#[derive(Clone, Default)]
pub struct Wrapper {
    pub storage: Storage,
    pub flags: i64,
    pub iterator_class: Option<Class>,
    pub cursor: Cursor,
    pub is_iterator: bool,
    pub is_sorting: bool,
}

impl NativeState for Wrapper {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        match &self.storage {
            Storage::Array(array) => tracer.array(array),
            Storage::Wrapper(object) | Storage::Properties(object) => tracer.object(object),
            Storage::OwnProperties => {}
        }
    }

    fn duplicate(&self) -> Option<Self> {
        let storage = match &self.storage {
            Storage::Wrapper(_) | Storage::Properties(_) if !self.is_iterator => self.detached(),
            storage => storage.clone(),
        };
        Some(Self { storage, cursor: Cursor::default(), is_sorting: false, ..self.clone() })
    }

    fn stand_in(&self) -> Option<Value> {
        match &self.storage {
            _ if self.flags & STD_PROP_LIST != 0 => None,
            Storage::Array(array) => Some(array.into()),
            Storage::Wrapper(other) => Some(match Backing::of(other) {
                Backing::Properties(object) => object.into(),
                array => array.change(|array| array.clone()).into(),
            }),
            Storage::Properties(object) => Some(object.into()),
            Storage::OwnProperties => None,
        }
    }

    fn iterated_array(&self) -> Option<Array> {
        self.own_array().cloned()
    }

    fn element(&self, key: &Value) -> Option<Value> {
        self.own_array()?.get(Key::of(key)?).map(Value::clone_unref)
    }

    fn has_element(&self, key: &Value) -> Option<bool> {
        Some(self.own_array()?.get(Key::of(key)?).is_some_and(|value| !value.unref().is_null()))
    }

    #[inline]
    fn set_element(&mut self, key: &Value, value: &Value) -> Option<()> {
        let Self { storage: Storage::Array(array), is_sorting: false, .. } = self else { return None };
        let slot = if key.is_null() { array.push_entry()? } else { array.entry(Key::of(key)?) };
        slot.replace(value.clone());
        Some(())
    }

    fn step(&mut self, has_started: bool, element: &mut (Value, Value)) -> Option<bool> {
        let array = self.iterated_array().or_else(|| self.shared_array())?;
        if has_started {
            self.cursor.advance(&array);
        }
        let Some((_, key, value)) = self.cursor.entry(&array) else { return Some(false) };
        element.0.replace(value.clone_unref());
        element.1.replace(key.to_value());
        Some(true)
    }

    fn has_elements_as_properties(&self) -> bool {
        self.flags & ARRAY_AS_PROPS != 0
    }
}

impl Wrapper {
    #[inline(always)]
    pub fn own_array(&self) -> Option<&Array> {
        if let Storage::Array(array) = &self.storage { Some(array) } else { None }
    }

    /// The array of the wrapper that this one wraps, as an `ArrayObject`'s iterator does.
    #[inline]
    pub fn shared_array(&self) -> Option<Array> {
        let Storage::Wrapper(other) = &self.storage else { return None };
        This::<Self>::of(other)?.get().iterated_array()
    }

    /// A copy of the elements that another object holds.
    fn detached(&self) -> Storage {
        let shown = Self { flags: 0, ..self.clone() }.stand_in().unwrap_or_default();
        let Some(object) = shown.as_object() else { return Storage::Array(shown.into_array().unwrap_or_default()) };
        // Only the host knows the names of declared properties, so those stay in a silent copy of their object.
        let has_slots = object.layout().slot_count() > 0 && object.state::<Self>().is_none();
        let copy = has_slots.then(|| object.duplicate()).flatten().inspect(|copy| copy.set_needs_destructor(false));
        copy.map_or_else(|| Storage::Array(object.dynamic_properties().unwrap_or_default()), Storage::Properties)
    }
}

/// The wrappers from one to that which has the elements.
pub fn chain(wrapper: &Object) -> impl Iterator<Item = Object> {
    std::iter::successors(Some(wrapper.clone()), |wrapper| match &This::<Wrapper>::of(wrapper)?.get().storage {
        Storage::Wrapper(next) => Some(next.clone()),
        _ => None,
    })
}

fn holder(wrapper: &Object) -> Object {
    chain(wrapper).last().unwrap_or_else(|| wrapper.clone())
}

/// The elements that a wrapper stands for.
pub enum Backing {
    /// The wrapper that holds them as an array.
    Array(Object),
    Properties(Object),
}

impl Backing {
    pub fn of(wrapper: &Object) -> Self {
        let holder = holder(wrapper);
        match This::<Wrapper>::of(&holder).map(|holder| holder.get().storage.clone()) {
            Some(Storage::Array(_)) => Self::Array(holder),
            Some(Storage::Properties(object)) => Self::Properties(object),
            _ => Self::Properties(holder),
        }
    }

    /// As [`Backing::of`], unless a sort is under way.
    pub fn for_writing(cx: &mut Context, this: This<'_, Wrapper>) -> Result<Self> {
        if this.get().is_sorting {
            return Err(cx.error("Error", "Modification of ArrayObject during sorting is prohibited"));
        }
        Ok(Self::of(this.object()))
    }

    /// Changes the array, or an object's undeclared properties.
    pub fn change<T: Default>(&self, change: impl FnOnce(&mut Array) -> T) -> T {
        match self {
            Self::Array(holder) => match This::<Wrapper>::of(holder).map(This::get_mut).as_deref_mut() {
                Some(Wrapper { storage: Storage::Array(array), .. }) => change(array),
                _ => T::default(),
            },
            Self::Properties(object) => {
                let mut properties = object.replace_dynamic_properties(None).unwrap_or_default();
                let result = change(&mut properties);
                object.replace_dynamic_properties(Some(properties));
                result
            }
        }
    }

    /// Every element, with the mangled names of an object's hidden properties.
    pub fn everything(&self, cx: &mut Context) -> Array {
        match self {
            Self::Array(_) => self.change(|array| array.clone()),
            Self::Properties(object) => cx.stored_properties(object),
        }
    }

    /// The elements that iteration sees.
    pub fn visible(&self, cx: &mut Context) -> Array {
        let mut elements = self.everything(cx);
        if let Self::Properties(_) = self {
            for key in elements.clone().keys().filter(|key| key.as_bytes().is_some_and(|name| name.starts_with(b"\0")))
            {
                elements.remove(key);
            }
        }
        elements
    }

    pub fn set(&self, cx: &mut Context, key: Key<'_>, value: Value) -> Result {
        match self {
            Self::Array(_) => self.change(|array| array.set(key, value)),
            Self::Properties(object) if self.is_declared(cx, key) => {
                cx.restore_property(object, &key.to_str(), value)?
            }
            Self::Properties(_) => self.change(|properties| properties.set(Key::Str(&key.to_str()), value)),
        }
        Ok(())
    }

    /// An element made a reference, after it is added if it is missing.
    pub fn reference_to(&self, cx: &mut Context, key: Key<'_>) -> Result<Value> {
        let mut element = self.everything(cx).get(key).cloned().unwrap_or(Value::NULL);
        if element.as_reference().is_none() {
            self.set(cx, key, element.make_reference().into())?;
        }
        Ok(element)
    }

    fn is_declared(&self, cx: &mut Context, key: Key<'_>) -> bool {
        !self.change(|properties| properties.contains_key(Key::Str(&key.to_str())))
            && self.everything(cx).contains_key(key)
    }

    pub fn remove(&self, cx: &mut Context, key: Key<'_>) -> Result {
        match self {
            Self::Array(_) => self.change(|array| drop(array.remove(key))),
            Self::Properties(_) if self.is_declared(cx, key) => self.set(cx, key, Value::UNSET)?,
            Self::Properties(_) => self.change(|properties| drop(properties.remove(Key::Str(&key.to_str())))),
        }
        Ok(())
    }
}
