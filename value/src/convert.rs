//! PHP's casts, and the names that messages give to types. All look through a reference.

use crate::number::{self, Number};
use crate::{Array, Engine, Key, Level, Result, Str, StrBuf, Tag, Value, View, cat};

impl Value {
    /// `(bool)`.
    #[inline(always)]
    pub fn to_bool(&self) -> bool {
        match self.peek().view() {
            View::Bool(value) => value,
            View::Int(value) => value != 0,
            View::Null => false,
            View::Float(value) => value != 0.0,
            View::Str(string) => !matches!(string.as_bytes(), b"" | b"0"),
            View::Array(array) => !array.is_empty(),
            View::Object(object) => object.truth(),
            View::Resource(_) | View::Ref(_) => true,
        }
    }

    /// The number that a cast reads, without its warnings. Any object is 1.
    #[inline]
    pub fn to_number_silently(&self) -> Number {
        match self.peek().view() {
            View::Int(value) => Number::Int(value),
            View::Float(value) => Number::Float(value),
            View::Str(string) => number::parse_prefix(string).map_or(Number::Int(0), |(number, _)| number),
            View::Resource(resource) => Number::Int(resource.id()),
            _ => Number::Int(self.to_bool().into()),
        }
    }

    /// `(int)`, without its warnings.
    #[inline]
    pub fn to_int_silently(&self) -> i64 {
        if let Some(id) = self.handle_id() {
            return id;
        }
        match self.to_number_silently() {
            Number::Int(value) => value,
            // A string saturates where a float wraps round.
            Number::Float(value) if self.peek().tag() == Tag::Str && value.is_finite() => value as i64,
            Number::Float(value) => number::float_to_int(value),
        }
    }

    /// `(float)`, without its warnings.
    #[inline]
    pub fn to_float_silently(&self) -> f64 {
        match (self.to_number_silently(), self.peek().as_str()) {
            (Number::Int(0), Some(string)) if string.trim_ascii_start().starts_with(b"-0") => -0.0,
            (number, _) => number.to_float(),
        }
    }

    /// The id of an object whose class casts to it.
    #[inline]
    fn handle_id(&self) -> Option<i64> {
        self.peek().as_object().filter(|object| object.layout().casts_to_id).map(|object| object.id().into())
    }

    /// The number that an object's class defines it to be. Any other object gets a warning.
    fn object_number(&self, engine: &mut (impl Engine + ?Sized), target: &str) -> Result<Option<Number>> {
        let Some(object) = self.peek().as_object() else { return Ok(None) };
        let number = engine.object_to_number(object)?;
        if number.is_none() {
            engine.raise(
                Level::WARNING,
                &cat!("Object of class ", object.display_name(), " could not be converted to ", target),
            )?;
        }
        Ok(number)
    }

    /// `(int)`.
    #[inline]
    pub fn to_int(&self, engine: &mut (impl Engine + ?Sized)) -> Result<i64> {
        if let Some(value) = self.as_int() {
            return Ok(value);
        }
        let result = self.to_int_silently();
        match self.peek().as_float() {
            Some(value) if !number::fits_int(value) => {
                let message =
                    cat!("The float ", number::float_text(value), " is not representable as an int, cast occurred");
                engine.raise(Level::WARNING, &message)?;
            }
            _ if self.handle_id().is_some() => {}
            _ if let Some(number) = self.object_number(engine, "int")? => {
                return Ok(Self::from(number).to_int_silently());
            }
            _ => {}
        }
        Ok(result)
    }

    /// A float where an integer is needed, as an operand or key: deprecated if that loses its fraction.
    pub fn float_to_int_implicitly(value: f64, engine: &mut (impl Engine + ?Sized)) -> Result<i64> {
        let result = Self::float(value).to_int(engine)?;
        if number::fits_int(value) || value.is_nan() {
            Self::report_lost_precision(value, result, engine)?;
        }
        Ok(result)
    }

    /// Raises the deprecation for a float that was taken as an integer, unless the two are equal.
    pub fn report_lost_precision(value: f64, result: i64, engine: &mut (impl Engine + ?Sized)) -> Result {
        if result as f64 == value {
            return Ok(());
        }
        let message = cat!("Implicit conversion from float ", number::float_text(value), " to int loses precision");
        engine.raise(Level::DEPRECATED, &message)
    }

    /// `(float)`.
    #[inline]
    pub fn to_float(&self, engine: &mut (impl Engine + ?Sized)) -> Result<f64> {
        let result = self.to_float_silently();
        Ok(self.object_number(engine, "float")?.map_or(result, Number::to_float))
    }

    /// `(string)`.
    #[inline(always)]
    pub fn to_str(&self, engine: &mut (impl Engine + ?Sized)) -> Result<Str> {
        match self.as_str() {
            Some(string) => Ok(string.clone()),
            None => self.clone_unref().convert_to_str(engine),
        }
    }

    #[inline(never)]
    fn convert_to_str(self, engine: &mut (impl Engine + ?Sized)) -> Result<Str> {
        Ok(match self.view() {
            View::Str(string) => string.clone(),
            View::Int(value) => Str::from_int(value),
            View::Null | View::Bool(false) | View::Ref(_) => Str::empty(),
            View::Bool(true) => Str::byte(b'1'),
            View::Float(value) => {
                if value.is_nan() {
                    engine.raise(Level::WARNING, b"unexpected NAN value was coerced to string")?;
                }
                let mut text = StrBuf::new();
                number::write_float(&mut text, value, engine.precision());
                text.finish()
            }
            View::Array(_) => {
                engine.raise(Level::WARNING, b"Array to string conversion")?;
                "Array".into()
            }
            View::Resource(resource) => Str::new(&cat!("Resource id #", resource.id())),
            View::Object(object) => engine.object_to_string(object)?.ok_or_else(|| {
                engine.throw_new(
                    "Error",
                    &cat!("Object of class ", object.display_name(), " could not be converted to string"),
                )
            })?,
        })
    }

    /// `(array)`.
    pub fn to_array(&self, engine: &mut (impl Engine + ?Sized)) -> Result<Array> {
        let value = self.clone_unref();
        Ok(match value.view() {
            View::Array(array) => array.clone(),
            View::Null => Array::new(),
            View::Object(object) => engine.object_to_array(object)?.into_array().unwrap_or_default(),
            _ => Array::from_iter([value]),
        })
    }

    /// The integer or string that the value stands for as an array key, ready for [`Key::of`], with PHP's diagnostics.
    /// `None` for an array or object, whose message depends on the operation.
    pub fn to_key(&self, engine: &mut (impl Engine + ?Sized)) -> Result<Option<Value>> {
        let value = self.clone_unref();
        Ok(Some(match value.view() {
            View::Int(_) => value,
            View::Str(string) => Key::from(string).to_value(),
            View::Bool(flag) => Self::int(flag.into()),
            View::Float(float) => Self::float_to_int_implicitly(float, engine)?.into(),
            View::Null => {
                engine.raise(
                    Level::DEPRECATED,
                    b"Using null as an array offset is deprecated, use an empty string instead",
                )?;
                Str::empty().into()
            }
            View::Resource(resource) => {
                let id = resource.id();
                engine.raise(
                    Level::WARNING,
                    &cat!("Resource ID#", id, " used as offset, casting to integer (", id, ")"),
                )?;
                id.into()
            }
            View::Array(_) | View::Object(_) | View::Ref(_) => return Ok(None),
        }))
    }

    /// The type as a declaration spells it, with `object` for any object.
    pub fn type_name(&self) -> &'static str {
        match self.peek().tag() {
            Tag::Bool => "bool",
            Tag::Int => "int",
            Tag::Float => "float",
            Tag::Str => "string",
            Tag::Array => "array",
            Tag::Object => "object",
            Tag::Resource => "resource",
            Tag::Undef | Tag::Null | Tag::Opaque | Tag::Ref => "null",
        }
    }

    /// The type, or an object's class: as in "Unsupported operand types".
    pub fn type_or_class_name(&self) -> Vec<u8> {
        self.peek().as_object().map_or(self.type_name().as_bytes(), |object| object.display_name()).to_vec()
    }

    /// The type, an object's class, `true` or `false`: as in "must be of type int, true given".
    pub fn describe(&self) -> Vec<u8> {
        self.peek().as_bool().map_or_else(|| self.type_or_class_name(), |flag| flag.to_string().into_bytes())
    }
}
