//! `serialize`.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use howdah_ext_api::linked::*;

use super::{INCOMPLETE_CLASS, INCOMPLETE_NAME, Lent};
use crate::member;

/// Room for a small record, which saves growing several times.
const USUAL_LEN: usize = 236;

/// The numbers given out so far.
#[derive(Default)]
struct Numbering {
    last: i64,
    /// By address. Each is kept alive, so that no other takes its address. An object that wrote null has no number.
    seen: HashMap<u64, (Option<i64>, Value)>,
}

/// How a class's objects are written.
#[derive(Clone, Copy)]
enum Protocol {
    Forbidden,
    Enum,
    MagicSerialize,
    Serializable,
    Sleep,
    Incomplete,
    Properties,
}

impl Protocol {
    fn of(cx: &mut Context, object: &Object) -> Self {
        type Known = HashMap<Class, Protocol>;
        let class = cx.class_of(object);
        cx.process_state::<Known>().get(&class).copied().unwrap_or_else(|| {
            let protocol = Self::work_out(cx, object);
            *cx.process_state::<Known>().entry(class).or_insert(protocol)
        })
    }

    fn work_out(cx: &mut Context, object: &Object) -> Self {
        let info = cx.class_info(cx.class_of(object));
        if info.is_enum {
            Self::Enum
        } else if info.is_unserializable || info.is_anonymous {
            Self::Forbidden
        } else if cx.method(object, "__serialize").is_some() {
            Self::MagicSerialize
        } else if cx.is_instance(object, "Serializable") {
            Self::Serializable
        } else if cx.method(object, "__sleep").is_some() {
            Self::Sleep
        } else if info.name.as_bytes() == INCOMPLETE_CLASS.as_bytes() {
            Self::Incomplete
        } else {
            Self::Properties
        }
    }
}

struct Writer<'a> {
    cx: &'a mut Context,
    text: StrBuf,
    numbering: Numbering,
    precision: Option<i32>,
}

/// What PHP's `serialize` gives.
pub fn serialize(cx: &mut Context, value: &Value) -> Result<Str> {
    serialize_each(cx, [([], value)])
}

/// Writes values one after another, each after its label, as one text in which they can refer to each other.
pub fn serialize_each<'a>(
    cx: &mut Context,
    values: impl IntoIterator<Item = (impl AsRef<[u8]>, &'a Value)>,
) -> Result<Str> {
    let lent = Lent::<Numbering>::take(cx);
    let is_nested = lent.is_some();
    let numbering = lent.unwrap_or_default();
    let mut writer = Writer { cx, text: StrBuf::with_capacity(USUAL_LEN), numbering, precision: None };
    let outcome = values.into_iter().try_for_each(|(label, value)| {
        writer.text.extend(label.as_ref());
        writer.value(value)
    });
    if is_nested {
        Lent::put(writer.cx, writer.numbering);
    }
    outcome.map(|()| writer.text.finish())
}

impl Writer<'_> {
    #[inline(always)]
    fn number(&mut self, before: &[u8], number: i64, after: &[u8]) {
        self.text.extend(before);
        self.text.push_int(number);
        self.text.extend(after);
    }

    #[inline(always)]
    fn quoted(&mut self, kind: u8, bytes: &[u8], terminator: u8) {
        self.number(&[kind, b':'], bytes.len() as i64, b":\"");
        self.text.extend(bytes);
        self.text.extend(&[b'"', terminator]);
    }

    fn value(&mut self, value: &Value) -> Result {
        self.cx.check_limits()?;
        let is_shared = value.as_reference().is_some_and(|reference| reference.ref_count() > 1);
        let target = value.unref();
        self.numbering.last += 1;
        // A reference to an object is known by the object.
        let identity = if target.tag() == Tag::Object { Some(&*target) } else { is_shared.then_some(value) };
        if identity.is_some_and(|identity| self.repeat(identity, is_shared)) {
            return Ok(());
        }
        match target.view() {
            View::Null | View::Ref(_) => self.text.extend(b"N;"),
            View::Bool(flag) => self.text.extend(if flag { b"b:1;" } else { b"b:0;" }),
            View::Int(value) => self.number(b"i:", value, b";"),
            View::Resource(_) => self.text.extend(b"i:0;"),
            View::Float(value) => {
                let precision = *self.precision.get_or_insert_with(|| self.cx.serialize_precision());
                self.text.extend(b"d:");
                number::write_float_literally(&mut self.text, value, precision);
                self.text.push(b';');
            }
            View::Str(string) => self.quoted(b's', string, b';'),
            View::Array(array) => {
                self.text.extend(b"a:");
                self.entries(array)?;
            }
            View::Object(object) => self.object(object)?,
        }
        Ok(())
    }

    /// Writes a back-reference to what has been seen before, and says so. Otherwise remembers it.
    fn repeat(&mut self, identity: &Value, is_shared: bool) -> bool {
        let number = match self.numbering.seen.entry(identity.payload()) {
            Entry::Occupied(entry) => entry.get().0,
            Entry::Vacant(entry) => {
                entry.insert((Some(self.numbering.last), identity.clone()));
                return false;
            }
        };
        match number {
            None => self.text.extend(b"N;"),
            Some(number) if is_shared => {
                self.numbering.last -= 1;
                self.number(b"R:", number, b";");
            }
            Some(number) => self.number(b"r:", number, b";"),
        }
        true
    }

    fn open_entries(&mut self, count: usize) -> Result {
        self.cx.check_stack()?;
        self.number(b"", count as i64, b":{");
        Ok(())
    }

    fn entries(&mut self, array: &Array) -> Result {
        self.open_entries(array.len())?;
        for (key, value) in array {
            match key {
                Key::Int(index) => self.number(b"i:", index, b";"),
                name => self.quoted(b's', name.as_bytes().unwrap_or_default(), b';'),
            }
            self.value(value)?;
        }
        self.text.push(b'}');
        Ok(())
    }

    fn properties(&mut self, class: &[u8], properties: &[Property]) -> Result {
        self.quoted(b'O', class, b':');
        self.open_entries(properties.len())?;
        for property in properties {
            self.quoted(b's', &member::mangle(&property.name, &property.visibility), b';');
            self.value(&property.value)?;
        }
        self.text.push(b'}');
        Ok(())
    }

    /// Initialises a lazy object, unless it was made to be serialized as it is.
    fn initialize(&mut self, object: &Object) -> Result {
        if object.is_lazy()
            && !matches!(self.cx.laziness(object), Some(Laziness::Pending { is_serialized_as_is: true, .. }))
        {
            self.cx.initialize_object(object)?;
        }
        Ok(())
    }

    fn defined_properties(&mut self, object: &Object) -> Vec<Property> {
        let mut properties = member::properties(self.cx, object);
        properties.retain(|property| !property.value.is_undef());
        properties
    }

    fn object(&mut self, object: &Object) -> Result {
        let class = object.class_name();
        match Protocol::of(self.cx, object) {
            Protocol::Forbidden => {
                Err(self.cx.error("Exception", cat!("Serialization of '", object.display_name(), "' is not allowed")))
            }
            Protocol::Enum => {
                let case = member::case_name(self.cx, object).unwrap_or_default();
                self.quoted(b'E', &cat!(class, ":", case), b';');
                Ok(())
            }
            Protocol::MagicSerialize => {
                let data = self.cx.call_method(object, "__serialize", &[])?.into_array();
                let data = data
                    .ok_or_else(|| self.cx.error("TypeError", cat!(class, "::__serialize() must return an array")))?;
                self.quoted(b'O', class, b':');
                self.entries(&data)
            }
            Protocol::Serializable => self.serializable(object),
            Protocol::Sleep => self.sleeping(object),
            Protocol::Incomplete => {
                let mut properties = self.defined_properties(object);
                let position = properties.iter().position(|property| *property.name == *INCOMPLETE_NAME.as_bytes());
                let name = position.and_then(|position| properties.remove(position).value.into_str());
                self.properties(name.as_ref().unwrap_or(class), &properties)
            }
            Protocol::Properties => {
                self.initialize(object)?;
                let properties = self.defined_properties(object);
                self.properties(class, &properties)
            }
        }
    }

    fn serializable(&mut self, object: &Object) -> Result {
        let class = object.class_name();
        match Lent::call(self.cx, &mut self.numbering, object, "serialize", &[])?.view() {
            View::Str(payload) => {
                self.quoted(b'C', class, b':');
                self.number(b"", payload.len() as i64, b":{");
                self.text.extend(payload);
                self.text.push(b'}');
            }
            View::Null => {
                self.numbering.seen.insert(object.address() as u64, (None, object.into()));
                self.text.extend(b"N;");
            }
            _ => return Err(self.cx.error("Exception", cat!(class, "::serialize() must return a string or NULL"))),
        }
        Ok(())
    }

    /// Writes the properties that `__sleep` names.
    fn sleeping(&mut self, object: &Object) -> Result {
        const NAMES_ONLY: &str =
            "::__sleep() should return an array only containing the names of instance-variables to serialize";
        let class = object.class_name();
        let Some(names) = self.cx.call_method(object, "__sleep", &[])?.into_array() else {
            self.text.extend(b"N;");
            return self.cx.warn(cat!(class, NAMES_ONLY));
        };
        self.initialize(object)?;
        let by_mangled_name =
            |property: Property| (member::mangle(&property.name, &property.visibility), Some(property));
        let mut unwritten: HashMap<_, _> =
            member::properties(self.cx, object).into_iter().map(by_mangled_name).collect();
        let mut chosen = Vec::with_capacity(names.len());
        for name in names.values() {
            if name.unref().tag() != Tag::Str {
                self.cx.warn(cat!(class, NAMES_ONLY))?;
            }
            let name = name.to_str(self.cx)?;
            let visibilities = [Visibility::Public, Visibility::Private(class.clone()), Visibility::Protected];
            let key = visibilities
                .iter()
                .map(|visibility| member::mangle(&name, visibility))
                .find(|key| unwritten.contains_key(key));
            match key.and_then(|key| unwritten.get_mut(&key)) {
                Some(Some(property)) if property.missing_type.is_some() => {}
                Some(property @ Some(_)) => chosen.extend(property.take()),
                Some(None) => self.cx.warn(cat!("\"", name, "\" is returned from __sleep() multiple times"))?,
                None => self.cx.warn(cat!(
                    "\"",
                    name,
                    "\" returned as member variable from __sleep() but does not exist"
                ))?,
            }
        }
        self.properties(class, &chosen)
    }
}
