//! What conversions and comparisons need from the machine that runs PHP.

use crate::{Object, Str, Value};

/// Says that an exception, an `exit` or a fatal error is pending in the machine. Pass it up with `?`.
#[derive(Debug)]
#[must_use]
pub struct Throw;

/// The result of whatever may run PHP code.
pub type Result<T = ()> = std::result::Result<T, Throw>;

/// One of PHP's `E_*` levels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(pub u32);

impl Level {
    pub const ERROR: Self = Self(1);
    pub const WARNING: Self = Self(2);
    pub const PARSE: Self = Self(4);
    pub const NOTICE: Self = Self(8);
    pub const CORE_ERROR: Self = Self(16);
    pub const CORE_WARNING: Self = Self(32);
    pub const COMPILE_ERROR: Self = Self(64);
    pub const COMPILE_WARNING: Self = Self(128);
    pub const USER_ERROR: Self = Self(256);
    pub const USER_WARNING: Self = Self(512);
    pub const USER_NOTICE: Self = Self(1024);
    pub const RECOVERABLE_ERROR: Self = Self(4096);
    pub const DEPRECATED: Self = Self(8192);
    pub const USER_DEPRECATED: Self = Self(16384);
}

/// The machine, as values see it. Each method that takes `&mut self` may run PHP code.
pub trait Engine {
    /// Reports a diagnostic, word for word. A user's handler may throw.
    fn raise(&mut self, level: Level, message: &[u8]) -> Result;

    /// Throws a new exception of the named class.
    fn throw_new(&mut self, class: &str, message: &[u8]) -> Throw;

    /// Calls `__toString`, if the object has it.
    fn object_to_string(&mut self, object: &Object) -> Result<Option<Str>>;

    /// The number that an object's class defines it to be, if any.
    fn object_to_number(&mut self, _object: &Object) -> Result<Option<crate::number::Number>> {
        Ok(None)
    }

    /// Compares an object with a value of another type, if the object's class defines how.
    fn compare_overloaded(&mut self, _left: &Value, _right: &Value) -> Result<Option<i32>> {
        Ok(None)
    }

    /// Compares two distinct objects. Those that have no order give 1.
    fn compare_objects(&mut self, left: &Object, right: &Object) -> Result<i32>;

    /// Fails if the native stack is nearly used up, or the request is out of time or memory. Whatever recurses on a
    /// script's data calls this.
    fn check_stack(&mut self) -> Result;

    /// The `precision` setting.
    fn precision(&self) -> i32;

    /// `(array) $object`.
    fn object_to_array(&mut self, object: &Object) -> Result<Value>;
}
