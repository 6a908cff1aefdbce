//! The objects in serialized data: finding their classes, filling them in and waking them up.

use howdah_ext_api::linked::*;

use super::options::is_class_name;
use super::reader::{Failure, Read, Reader};
use super::{INCOMPLETE_CLASS, INCOMPLETE_NAME, Lent};

/// A class that the data has named.
#[derive(Clone, Copy)]
pub(super) struct KnownClass {
    class: Class,
    is_incomplete: bool,
    is_serializable: bool,
}

/// A call of `__wakeup` or `__unserialize`, which waits until all the data is read.
pub(super) struct Awakening {
    object: Object,
    method: Callable,
    data: Option<Value>,
}

impl Awakening {
    /// Makes the calls in order. From the first exception on, objects are not woken, and so are not destructed either.
    pub(super) fn run_all(cx: &mut Context, awakenings: Vec<Self>, mut result: Result<Value>) -> Result<Value> {
        for Self { object, method, data } in awakenings {
            result = result.and_then(|value| cx.call(&method, data.as_slice()).map(|_| value));
            if result.is_err() {
                object.set_needs_destructor(false);
            }
        }
        result
    }
}

impl<'a> Reader<'a> {
    /// Reads an `O:` or a `C:`.
    pub(super) fn object(&mut self) -> Read<Object> {
        let (start, is_custom) = (self.scanner.position, self.scanner.rest().starts_with(b"C"));
        let is_nameless = self.scanner.rest()[1..].starts_with(b":0:\"");
        let name = if is_nameless { &[] } else { self.scanner.quoted(b':').ok_or(Failure::Malformed)? };
        let after_name = std::mem::replace(&mut self.scanner.position, start);
        if matches!(name, [] | [0 | b'\\', ..]) {
            self.scanner.position += 2;
            return Err(Failure::Malformed);
        }
        let known = self.known_class(name)?;
        self.scanner.position = after_name;
        if !is_custom && self.scanner.rest().is_empty() {
            self.scanner.position -= 2;
            return Err(self.refuse_plainly(cat!("Bad unserialize data")));
        }
        let count = self.scanner.count();
        if !is_custom && !(0..=(self.scanner.data.len() - after_name + 2) as i64).contains(&count) {
            return Err(Failure::Malformed);
        }
        self.scanner.expect(b":{").ok_or(Failure::Malformed)?;
        if is_custom {
            self.custom_object(known, name, count)
        } else {
            self.ordinary_object(known, name, count as usize)
        }
    }

    /// As [`Reader::refuse`], for the warnings that do not name the function.
    fn refuse_plainly(&mut self, message: Vec<u8>) -> Failure {
        self.cx.raise(Level::WARNING, &message).map_or_else(Failure::Thrown, |()| Failure::Malformed)
    }

    fn known_class(&mut self, name: &'a [u8]) -> Read<KnownClass> {
        if let Some(known) = self.classes.get(name) {
            return Ok(*known);
        }
        if !is_class_name(name) {
            return Err(Failure::Malformed);
        }
        let found = if self.session.options.allows(name) { self.load_class(name)? } else { None };
        let Some(class) = found else {
            return Ok(KnownClass {
                class: self.cx.class(INCOMPLETE_CLASS)?,
                is_incomplete: true,
                is_serializable: false,
            });
        };
        let info = self.cx.class_info(class);
        if info.is_unserializable {
            return Err(self.cx.error("Exception", cat!("Unserialization of '", info.name, "' is not allowed")).into());
        }
        let known =
            KnownClass { class, is_incomplete: false, is_serializable: self.cx.is_subclass(class, b"Serializable") };
        self.classes.insert(name, known);
        Ok(known)
    }

    /// Asks the autoloaders, then the function that `unserialize_callback_func` names.
    fn load_class(&mut self, name: &[u8]) -> Result<Option<Class>> {
        let class = self.cx.find_class(name)?;
        let loader = self.cx.setting("unserialize_callback_func").filter(|loader| !loader.is_empty());
        let (None, Some(loader)) = (class, loader) else { return Ok(class) };
        let callable = self.cx.resolve_callable(&(&loader).into())?;
        let callable =
            callable.map_err(|reason| self.cx.error("Error", cat!("Invalid callback ", loader, ", ", reason)))?;
        self.cx.call(&callable, &[name.into()])?;
        let class = self.cx.find_class(name)?;
        if class.is_none() {
            self.cx.warn(cat!("Function ", loader, "() hasn't defined the class it was called for"))?;
        }
        Ok(class)
    }

    fn instantiate(&mut self, known: KnownClass, name: &[u8]) -> Result<Object> {
        let object = self.cx.instantiate(known.class)?;
        if known.is_incomplete {
            self.cx.restore_property(&object, &INCOMPLETE_NAME.into(), name.into())?;
        }
        self.register(&object);
        Ok(object)
    }

    fn ordinary_object(&mut self, known: KnownClass, name: &[u8], count: usize) -> Read<Object> {
        let object = self.instantiate(known, name)?;
        let unserializer = self.cx.method(&object, "__unserialize");
        let (method, data) = if unserializer.is_some() {
            (unserializer, self.array(count).map(|data| Some(data.into())))
        } else if known.is_serializable {
            object.set_needs_destructor(false);
            return Err(self.refuse_plainly(cat!(
                "Erroneous data format for unserializing '",
                object.class_name(),
                "'"
            )));
        } else {
            let filled = self.entries(count, Some(&object), |cx, key, value| {
                cx.restore_property(&object, &property_name(key), value)
            });
            (self.cx.method(&object, "__wakeup"), filled.map(|()| None))
        };
        if let Some(method) = method {
            let data = data.inspect_err(|_| object.set_needs_destructor(false))?;
            self.session.awakenings.push(Awakening { object: object.clone(), method, data });
            return Ok(object);
        }
        data.map(|_| object)
    }

    /// Hands `len` bytes to a `Serializable` object.
    fn custom_object(&mut self, known: KnownClass, name: &[u8], len: i64) -> Read<Object> {
        let rest = self.scanner.rest();
        let Some(payload) = usize::try_from(len).ok().filter(|&len| len < rest.len()).map(|len| &rest[..len]) else {
            let message = cat!("Insufficient data for unserializing - ", len, " required, ", rest.len(), " present");
            return Err(self.refuse_plainly(message));
        };
        self.scanner.position += payload.len();
        self.scanner.expect(b"}").ok_or(Failure::Malformed)?;
        if !known.is_serializable {
            let class = self.cx.class_info(known.class).name;
            self.cx.raise(Level::WARNING, &cat!("Class ", class, " has no unserializer"))?;
        }
        let object = self.instantiate(known, name)?;
        if known.is_serializable {
            Lent::call(self.cx, &mut self.session, &object, "unserialize", &[payload.into()])?;
        }
        Ok(object)
    }

    /// Reads an `E:`.
    pub(super) fn enum_case(&mut self) -> Read<Object> {
        let start = self.scanner.position;
        let text = self.scanner.quoted(b';').ok_or(Failure::Malformed)?;
        let end = std::mem::replace(&mut self.scanner.position, start);
        let Some(colon) = memchr::memchr(b':', text) else {
            return Err(self.refuse(cat!("Invalid enum name '", text, "' (missing colon)")));
        };
        let (name, case) = (&text[..colon], &text[colon + 1..]);
        if !is_class_name(name) {
            return Err(Failure::Malformed);
        }
        let class = self.cx.find_class(name)?.ok_or_else(|| self.refuse(cat!("Class '", name, "' not found")))?;
        if !self.cx.class_info(class).is_enum {
            return Err(self.refuse(cat!("Class '", name, "' is not an enum")));
        }
        self.scanner.position = end;
        let constant = cat!(name, "::", case);
        let value = self.cx.constant(&constant)?.ok_or_else(|| self.refuse(cat!("Undefined constant ", constant)))?;
        let is_that_case = |object: &Object| {
            self.cx.class_of(object) == class && object.slot(0).as_str().is_some_and(|name| **name == *case)
        };
        value.into_object().filter(is_that_case).ok_or_else(|| self.refuse(cat!(constant, " is not an enum case")))
    }
}

/// Declared properties have interned names, so most need no new string.
fn property_name(key: Key<'_>) -> Str {
    key.as_bytes().and_then(Str::find_interned).unwrap_or_else(|| key.to_str())
}
