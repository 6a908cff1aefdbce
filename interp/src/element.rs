//! `[]` on arrays, strings and objects.

use howdah_bytecode::op::ReadMode;
use howdah_value::number::{self, Number};
use howdah_value::{Array, Key, Object, Result, Str, Throw, Value, View, cat};

use crate::class::Class;
use crate::fast::strings::byte_at;
use crate::{Func, Vm};

/// The methods of `ArrayAccess`, in the order of [`crate::class::Magic::array_access`].
#[derive(Clone, Copy)]
pub(crate) enum Offset {
    Get,
    Set,
    Exists,
    Unset,
}

/// Whether a class is `ArrayObject` or `ArrayIterator`, whose objects act as arrays beyond their interfaces.
pub(crate) fn is_array_wrapper(class: &Class) -> bool {
    matches!(class.name().as_bytes(), b"ArrayObject" | b"ArrayIterator")
}

pub(crate) fn is_array_wrapper_method(method: &Func) -> bool {
    method.scope.is_some_and(is_array_wrapper)
}

/// The `offsetGet` of the class that declares a method, whatever a subclass has put in its place.
fn own_getter(method: &'static Func) -> &'static Func {
    method.scope.and_then(|class| class.magic.array_access).map_or(method, |methods| methods[Offset::Get as usize])
}

impl Vm {
    /// The integer or string that a value stands for as a key. `verb` words the error.
    pub(crate) fn array_key(&mut self, key: &Value, verb: &str) -> Result<Value> {
        let is_silent = key.is_null() && verb == "unset";
        let key_value = if is_silent { Some(Str::empty().into()) } else { key.to_key(self)? };
        key_value.ok_or_else(|| {
            self.error("TypeError", cat!("Cannot ", verb, " offset of type ", key.type_or_class_name(), " on array"))
        })
    }

    pub(crate) fn warn_undefined_key(&mut self, key: &Value) -> Result {
        match Key::of(key) {
            Some(Key::Int(index)) => self.warning(cat!("Undefined array key ", index)),
            key => {
                // PHP's message ends the key at a NUL byte.
                let shown = key.and_then(Key::as_bytes).and_then(|key| key.split(|&byte| byte == 0).next());
                self.warning(cat!("Undefined array key \"", shown.unwrap_or_default(), "\""))
            }
        }
    }

    pub(crate) fn no_next_index(&mut self) -> Throw {
        self.error("Error", "Cannot add element to the array as the next element is already occupied")
    }

    pub(crate) fn push_element(&mut self, array: &mut Array, value: Value) -> Result {
        array.push_entry().map(|slot| *slot = value).ok_or_else(|| self.no_next_index())
    }

    /// Whether the running builtin was called by an instruction with a `[]` in its path.
    pub fn is_appending(&self) -> bool {
        let caller = self.frame.and_then(|frame| frame.caller);
        let group = caller.and_then(|caller| Some(caller.code().body().group(caller.code().index_of(caller.pc)?)));
        group.is_some_and(|group| group.iter().any(|step| step.op == howdah_bytecode::Op::Append))
    }

    pub(crate) fn offset_method(&mut self, object: &Object, offset: Offset) -> Result<&'static Func> {
        let methods = Class::of(object).magic.array_access;
        methods.map(|methods| methods[offset as usize]).ok_or_else(|| self.not_an_array(object))
    }

    pub(crate) fn not_an_array(&mut self, object: &Object) -> Throw {
        self.error("Error", cat!("Cannot use object of type ", object.display_name(), " as array"))
    }

    pub(crate) fn call_offset(&mut self, object: &Object, offset: Offset, arguments: &[Value]) -> Result<Value> {
        let method = self.offset_method(object, offset)?;
        self.call_method(method, object, arguments)
    }

    /// `$container[$key]`. In the `Isset` mode an object's element is not fetched, and reads as true if it exists.
    pub(crate) fn read_element(&mut self, container: &Value, key: &Value, mode: ReadMode) -> Result<Value> {
        let is_test = matches!(mode, ReadMode::Isset | ReadMode::Empty);
        match container.view() {
            View::Array(array) => {
                if is_test && matches!(key.view(), View::Array(_) | View::Object(_)) {
                    return Err(self.error(
                        "TypeError",
                        cat!("Cannot access offset of type ", key.type_or_class_name(), " in isset or empty"),
                    ));
                }
                let key = self.array_key(key, "access")?;
                match Key::of(&key).and_then(|key| array.get(key)) {
                    Some(value) => return Ok(value.clone_unref()),
                    None if mode == ReadMode::Read => self.warn_undefined_key(&key)?,
                    None => {}
                }
            }
            View::Object(_) if self.initializer_frame().is_some() => {
                return Err(self.error("Error", "Cannot use [] on objects in constant expression"));
            }
            View::Str(string) => {
                let Some(offset) = self.string_offset(key, mode)? else { return Ok(Value::NULL) };
                match byte_at(string, offset) {
                    Some(byte) => return Ok(byte),
                    None if mode == ReadMode::Read => {
                        return self.warning(cat!("Uninitialized string offset ", offset)).map(|()| "".into());
                    }
                    None => {}
                }
            }
            View::Object(object) => {
                let key = std::slice::from_ref(key);
                if let (ReadMode::Empty, Some(empty)) = (mode, Class::of(object).magic.offset_empty) {
                    return Ok(Value::bool(!self.call_method(empty, object, key)?.to_bool()));
                }
                if mode == ReadMode::Read || self.call_offset(object, Offset::Exists, key)?.to_bool() {
                    // An array wrapper's `offsetExists` says yes for a null, which `isset` must not.
                    let exists = self.offset_method(object, Offset::Exists)?;
                    return match mode {
                        ReadMode::Isset if !is_array_wrapper_method(exists) => Ok(Value::TRUE),
                        ReadMode::Isset => self.call_method(own_getter(exists), object, key),
                        _ => self.call_offset(object, Offset::Get, key),
                    };
                }
            }
            _ if mode == ReadMode::Read => {
                self.warning(cat!("Trying to access array offset on ", container.describe()))?
            }
            _ => {}
        }
        Ok(Value::NULL)
    }

    /// The offset that a key stands for in a string. Only the `Read` mode always has one, or throws.
    pub(crate) fn string_offset(&mut self, key: &Value, mode: ReadMode) -> Result<Option<i64>> {
        let is_test = matches!(mode, ReadMode::Isset | ReadMode::Empty);
        match key.view() {
            View::Int(offset) => return Ok(Some(offset)),
            View::Str(text) => match number::parse_prefix(text) {
                Some((Number::Int(offset), true)) => return Ok(Some(offset)),
                Some((Number::Int(offset), false)) if !is_test => {
                    return self.warning(cat!("Illegal string offset \"", text, "\"")).map(|()| Some(offset));
                }
                _ if mode != ReadMode::Read => return Ok(None),
                _ => {}
            },
            View::Float(float) if is_test => {
                let offset = key.to_int(self)?;
                return Value::report_lost_precision(float, offset, self).map(|()| Some(offset));
            }
            View::Null | View::Bool(_) | View::Float(_) => {
                if mode == ReadMode::Read {
                    self.warning("String offset cast occurred")?;
                }
                return Ok(Some(key.to_int_silently()));
            }
            _ if is_test => return Ok(None),
            _ => {}
        }
        Err(self.error("TypeError", cat!("Cannot access offset of type ", key.type_or_class_name(), " on string")))
    }

    /// The byte that `$string[$offset] = $value` stores.
    pub(crate) fn offset_byte(&mut self, value: &Value) -> Result<u8> {
        let text = value.to_str(self)?;
        if text.len() > 1 {
            self.warning("Only the first byte will be assigned to the string offset")?;
        }
        text.first().copied().ok_or_else(|| self.error("Error", "Cannot assign an empty string to a string offset"))
    }
}
