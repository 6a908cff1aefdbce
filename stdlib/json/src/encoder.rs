//! Writing values as JSON.

use howdah_ext_api::linked::*;

use crate::error::{Error, Outcome};
use crate::escape::write_string;
use crate::flags::Flags;

/// The text, and the last error that did not stop it.
pub(crate) fn encode(cx: &mut Context, value: &Value, flags: Flags, max_depth: i64) -> Outcome<(Str, Option<Error>)> {
    let out = StrBuf::with_capacity(200);
    let mut encoder = Encoder {
        cx,
        out,
        flags,
        depth: 0,
        max_depth,
        error: None,
        precision: None,
        open: Vec::new(),
        kinds: Vec::new(),
    };
    encoder.open.extend(value.as_array().map(Array::address));
    encoder.value(value)?;
    Ok((encoder.out.finish(), encoder.error))
}

/// How a class's objects are written.
#[derive(Clone, Copy)]
enum Kind {
    Serializable,
    Enum,
    Properties,
}

/// The addresses of the objects whose `jsonSerialize` result is being made or written. That method may encode too.
#[derive(Default)]
struct Serializing(Vec<usize>);

struct Encoder<'a> {
    cx: &'a mut Context,
    out: StrBuf,
    flags: Flags,
    depth: i64,
    max_depth: i64,
    error: Option<Error>,
    precision: Option<i32>,
    /// The addresses of the objects being written, and of the arrays that a cycle could lead back to.
    open: Vec<usize>,
    kinds: Vec<(Class, Kind)>,
}

impl Encoder<'_> {
    /// Stops, or writes a stand-in if partial output is wanted.
    #[cold]
    fn fail(&mut self, error: Error, stand_in: &[u8]) -> Outcome {
        self.error = Some(error);
        self.out.extend(stand_in);
        if self.flags.contains(Flags::PARTIAL_OUTPUT_ON_ERROR) { Ok(()) } else { Err(error.into()) }
    }

    #[inline(always)]
    fn value(&mut self, value: &Value) -> Outcome {
        self.cx.check_limits()?;
        match value.view() {
            View::Null => self.out.extend(b"null"),
            View::Bool(flag) => self.out.extend(if flag { b"true" } else { b"false" }),
            View::Int(integer) => self.out.push_int(integer),
            View::Float(float) => self.float(float),
            View::Str(string) if self.flags.contains(Flags::NUMERIC_CHECK) => self.numeric_string(string)?,
            View::Str(string) => self.string(string, b"null")?,
            View::Array(array) => self.array(array)?,
            View::Object(object) => self.object(object)?,
            View::Ref(reference) => self.reference(reference)?,
            View::Resource(_) => self.fail(Error::UnsupportedType, b"null")?,
        }
        Ok(())
    }

    #[inline(never)]
    fn reference(&mut self, reference: &Ref) -> Outcome {
        let value = reference.get();
        match value.as_array() {
            Some(array) => self.guarded(array.address(), |this| this.array(array)),
            None => self.value(&value),
        }
    }

    fn guarded(&mut self, address: usize, write: impl FnOnce(&mut Self) -> Outcome) -> Outcome {
        if self.open.contains(&address) {
            return self.fail(Error::Recursion, b"null");
        }
        self.open.push(address);
        write(self)?;
        self.open.pop();
        Ok(())
    }

    #[inline(never)]
    fn string(&mut self, string: &[u8], stand_in: &[u8]) -> Outcome {
        let start = self.out.len();
        write_string(&mut self.out, string, self.flags).or_else(|error| {
            self.out.truncate(start);
            self.fail(error, stand_in)
        })
    }

    fn numeric_string(&mut self, string: &[u8]) -> Outcome {
        match number::parse_numeric(string) {
            Some(Number::Int(integer)) => self.out.push_int(integer),
            Some(Number::Float(float)) if float.is_finite() => self.float(float),
            _ => self.string(string, b"null")?,
        }
        Ok(())
    }

    #[inline(never)]
    fn float(&mut self, float: f64) {
        if !float.is_finite() {
            self.error = Some(Error::InfOrNan);
            return self.out.push(b'0');
        }
        let setting = || self.cx.serialize_precision();
        let (precision, start) = (*self.precision.get_or_insert_with(setting), self.out.len());
        if precision == -1 && (1e-4..1e15).contains(&float.abs()) {
            let mut buffer = ryu::Buffer::new();
            let text = buffer.format_finite(float);
            self.out.extend(text.strip_suffix(".0").unwrap_or(text).as_bytes());
        } else {
            number::write_float(&mut self.out, float, precision);
            self.out[start..].make_ascii_lowercase();
        }
        if self.flags.contains(Flags::PRESERVE_ZERO_FRACTION) && !self.out[start..].contains(&b'.') {
            self.out.extend(b".0");
        }
    }

    #[inline(never)]
    fn array(&mut self, array: &Array) -> Outcome {
        if self.flags.contains(Flags::FORCE_OBJECT) || !array.is_list() {
            self.members(array.iter())
        } else {
            self.bracketed(*b"[]", array.values(), Self::value)
        }
    }

    #[inline(always)]
    fn members<'v>(&mut self, members: impl Iterator<Item = (Key<'v>, &'v Value)>) -> Outcome {
        self.bracketed(*b"{}", members, |this, (key, value)| {
            match key.as_bytes() {
                Some(name) => this.string(name, b"\"\"")?,
                None => this.string(&key.to_str(), b"")?,
            }
            this.out.push(b':');
            if this.flags.contains(Flags::PRETTY_PRINT) {
                this.out.push(b' ');
            }
            this.value(value)
        })
    }

    #[inline(always)]
    fn bracketed<T>(
        &mut self,
        [opener, closer]: [u8; 2],
        items: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Outcome,
    ) -> Outcome {
        self.cx.check_stack()?;
        self.depth += 1;
        let mut separator = opener;
        for item in items {
            self.out.push(std::mem::replace(&mut separator, b','));
            self.new_line();
            write(self, item)?;
        }
        if self.depth > self.max_depth {
            self.fail(Error::Depth, b"")?;
        }
        self.depth -= 1;
        if separator == opener {
            self.out.push(opener);
        } else {
            self.new_line();
        }
        self.out.push(closer);
        Ok(())
    }

    #[inline(always)]
    fn new_line(&mut self) {
        if self.flags.contains(Flags::PRETTY_PRINT) {
            self.out.push(b'\n');
            self.out.fill(b' ', 4 * self.depth as usize);
        }
    }

    fn kind_of(&mut self, object: &Object) -> Kind {
        let class = self.cx.class_of(object);
        self.kinds.iter().find(|known| known.0 == class).map(|known| known.1).unwrap_or_else(|| {
            let kind = match self.cx.is_subclass(class, b"JsonSerializable") {
                true => Kind::Serializable,
                false if self.cx.class_info(class).is_enum => Kind::Enum,
                false => Kind::Properties,
            };
            self.kinds.push((class, kind));
            kind
        })
    }

    #[inline(never)]
    fn object(&mut self, object: &Object) -> Outcome {
        match self.kind_of(object) {
            Kind::Serializable => self.serializable(object),
            Kind::Enum if object.layout().slot_count() == 1 => self.fail(Error::NonBackedEnum, b"0"),
            Kind::Enum => self.value(&object.slot(1)),
            Kind::Properties => self.properties(object),
        }
    }

    fn serializable(&mut self, object: &Object) -> Outcome {
        self.cx.check_stack()?;
        let serializing = &mut self.cx.request_state::<Serializing>().0;
        if serializing.contains(&object.address()) {
            return self.fail(Error::Recursion, b"null");
        }
        serializing.push(object.address());
        let outcome = match self.cx.call_method(object, "jsonSerialize", &[]) {
            Ok(result) if result.as_object() == Some(object) => self.properties(object),
            Ok(result) => self.value(&result),
            Err(throw) => Err(throw.into()),
        };
        self.cx.request_state::<Serializing>().0.pop();
        outcome
    }

    /// Writes the public properties.
    fn properties(&mut self, object: &Object) -> Outcome {
        self.guarded(object.address(), |this| {
            if object.layout().slot_count() == 0 && object.class_name().as_bytes() == b"stdClass" {
                let properties = object.dynamic_properties().unwrap_or_default();
                return this.members(properties.iter().filter(|(key, _)| !matches!(key.as_bytes(), Some([0, ..]))));
            }
            let properties = this.cx.exported_properties(object)?;
            let public = properties.iter().filter(|property| property.visibility == Visibility::Public);
            this.members(public.map(|property| (Key::Str(&property.name), &property.value)))
        })
    }
}
