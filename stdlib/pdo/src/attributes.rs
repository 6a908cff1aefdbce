//! The attributes that PDO keeps itself, whatever the driver.

use howdah_ext_api::linked::*;

use crate::error::ErrorMode;
use crate::fetch;

pub const TIMEOUT: i64 = 2;
const ERROR_MODE: i64 = 3;
pub const SERVER_VERSION: i64 = 4;
pub const CLIENT_VERSION: i64 = 5;
const CASE: i64 = 8;
pub const CURSOR: i64 = 10;
const NULLS: i64 = 11;
pub const PERSISTENT: i64 = 12;
pub const STATEMENT_CLASS: i64 = 13;
pub const DRIVER_NAME: i64 = 16;
pub const STRINGIFY: i64 = 17;
const DEFAULT_FETCH_MODE: i64 = 19;
pub const EMULATE_PREPARES: i64 = 20;

/// How rows are presented.
#[derive(Clone, Copy, Default)]
pub struct Presentation {
    case: i64,
    nulls: i64,
    is_stringified: bool,
}

impl Presentation {
    pub fn name(self, name: Str) -> Str {
        match self.case {
            1 => Str::new(&name.to_ascii_uppercase()),
            2 => name.to_lower(),
            _ => name,
        }
    }

    #[inline]
    pub fn value(self, precision: i32, value: Value) -> Value {
        match value.view() {
            View::Str(text) if self.nulls == 1 && text.is_empty() => Value::NULL,
            View::Null if self.nulls == 2 => Str::empty().into(),
            View::Bool(flag) if self.is_stringified => Str::from_int(flag.into()).into(),
            View::Int(value) if self.is_stringified => Str::from_int(value).into(),
            View::Float(value) if self.is_stringified => {
                let mut text = StrBuf::new();
                number::write_float(&mut text, value, precision);
                text.into()
            }
            _ => value,
        }
    }
}

/// A connection's attributes.
#[derive(Default)]
pub struct Attributes {
    pub error_mode: ErrorMode,
    pub presentation: Presentation,
    pub fetch_mode: Option<i64>,
    /// A class's name, and perhaps its constructor's arguments.
    pub statement_class: Option<Array>,
}

/// An attribute that has been checked, and can be stored without running any code.
pub enum Change {
    ErrorMode(ErrorMode),
    Case(i64),
    Nulls(i64),
    Stringify(bool),
    FetchMode(i64),
    StatementClass(Array),
}

fn wrong_type(cx: &mut Context, expected: &str, value: &Value) -> Throw {
    cx.error(
        "TypeError",
        cat!("Attribute value must be of type ", expected, " for selected attribute, ", value.describe(), " given"),
    )
}

pub fn integer(cx: &mut Context, value: &Value) -> Result<i64> {
    match value.view() {
        View::Int(_) | View::Bool(_) => Ok(value.to_int_silently()),
        View::Str(text) if let Some(Number::Int(value)) = number::parse_numeric(text) => Ok(value),
        _ => Err(wrong_type(cx, "int", value)),
    }
}

pub fn boolean(cx: &mut Context, value: &Value) -> Result<bool> {
    match value.view() {
        View::Int(_) | View::Bool(_) => Ok(value.to_bool()),
        _ => Err(wrong_type(cx, "bool", value)),
    }
}

/// Checks a value of `PDO::ATTR_STATEMENT_CLASS`, which came in the argument at `position`.
pub fn statement_class(cx: &mut Context, position: usize, value: &Value) -> Result<Array> {
    let refuse = |cx: &mut Context, class, problem: &[u8]| {
        Err(cx.argument_exception(class, position, cat!("PDO::ATTR_STATEMENT_CLASS ", problem)))
    };
    let Some(parts) = value.as_array() else {
        return refuse(cx, "TypeError", &cat!("value must be of type array, ", value.describe(), " given"));
    };
    let Some(name) = parts.get(0).map(Value::clone_unref) else {
        return refuse(cx, "ValueError", b"value must be an array with the format array(classname, constructor_args)");
    };
    let Some(class) = name.as_str().map(|name| cx.find_class(name)).transpose()?.flatten() else {
        return refuse(cx, "TypeError", b"class must be a valid class");
    };
    if !cx.is_subclass(class, b"PDOStatement") {
        return refuse(cx, "TypeError", b"class must be derived from PDOStatement");
    }
    let reflection = cx.construct("ReflectionClass", &[name])?;
    if let Some(constructor) = cx.call_method(&reflection, "getConstructor", &[])?.as_object()
        && cx.call_method(constructor, "isPublic", &[])?.to_bool()
    {
        return Err(cx.argument_exception(
            "TypeError",
            position,
            "User-supplied statement class cannot have a public constructor",
        ));
    }
    match parts.get(1).map(Value::clone_unref) {
        Some(arguments) if arguments.as_array().is_none() => {
            refuse(cx, "TypeError", &cat!("constructor_args must be of type ?array, ", value.describe(), " given"))
        }
        _ => Ok(parts.values().take(2).map(Value::clone_unref).collect()),
    }
}

impl Change {
    /// `None` if the attribute is the driver's business.
    pub fn read(cx: &mut Context, position: usize, attribute: i64, value: &Value) -> Result<Option<Self>> {
        Ok(Some(match attribute {
            ERROR_MODE => Self::ErrorMode(match integer(cx, value)? {
                0 => ErrorMode::Silent,
                1 => ErrorMode::Warning,
                2 => ErrorMode::Exception,
                _ => return Err(cx.argument_error(position, "Error mode must be one of the PDO::ERRMODE_* constants")),
            }),
            CASE => match integer(cx, value)? {
                case @ 0..=2 => Self::Case(case),
                _ => {
                    return Err(
                        cx.argument_error(position, "Case folding mode must be one of the PDO::CASE_* constants")
                    );
                }
            },
            NULLS => Self::Nulls(integer(cx, value)?),
            STRINGIFY => Self::Stringify(boolean(cx, value)?),
            DEFAULT_FETCH_MODE => match integer(cx, value)? {
                fetch::DEFAULT => {
                    return Err(cx.argument_error(position, "Fetch mode must be a bitmask of PDO::FETCH_* constants"));
                }
                mode => Self::FetchMode(mode),
            },
            STATEMENT_CLASS => Self::StatementClass(statement_class(cx, position, value)?),
            _ => return Ok(None),
        }))
    }
}

impl Attributes {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::ErrorMode(mode) => self.error_mode = mode,
            Change::Case(case) => self.presentation.case = case,
            Change::Nulls(nulls) => self.presentation.nulls = nulls,
            Change::Stringify(is_on) => self.presentation.is_stringified = is_on,
            Change::FetchMode(mode) => self.fetch_mode = Some(mode),
            Change::StatementClass(class) => self.statement_class = Some(class),
        }
    }

    pub fn get(&self, attribute: i64) -> Option<Value> {
        Some(match attribute {
            ERROR_MODE => (self.error_mode as i64).into(),
            CASE => self.presentation.case.into(),
            NULLS => self.presentation.nulls.into(),
            STRINGIFY => self.presentation.is_stringified.into(),
            DEFAULT_FETCH_MODE => self.fetch_mode.unwrap_or(fetch::BOTH).into(),
            STATEMENT_CLASS => {
                self.statement_class.clone().unwrap_or_else(|| Array::from_iter(["PDOStatement"])).into()
            }
            _ => return None,
        })
    }
}
