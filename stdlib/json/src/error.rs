//! What can go wrong in encoding and decoding.

use howdah_ext_api::linked::Throw;

/// Each one's value is its `JSON_ERROR_*` code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Error {
    Depth = 1,
    StateMismatch,
    ControlCharacter,
    Syntax,
    Utf8,
    Recursion,
    InfOrNan,
    UnsupportedType,
    InvalidPropertyName,
    Utf16,
    NonBackedEnum,
}

impl Error {
    pub(crate) fn message(self) -> &'static str {
        match self {
            Self::Depth => "Maximum stack depth exceeded",
            Self::StateMismatch => "State mismatch (invalid or malformed JSON)",
            Self::ControlCharacter => "Control character error, possibly incorrectly encoded",
            Self::Syntax => "Syntax error",
            Self::Utf8 => "Malformed UTF-8 characters, possibly incorrectly encoded",
            Self::Recursion => "Recursion detected",
            Self::InfOrNan => "Inf and NaN cannot be JSON encoded",
            Self::UnsupportedType => "Type is not supported",
            Self::InvalidPropertyName => "The decoded property name is invalid",
            Self::Utf16 => "Single unpaired UTF-16 surrogate in unicode escape",
            Self::NonBackedEnum => "Non-backed enums have no default serialization",
        }
    }
}

/// Why work stopped.
pub(crate) enum Stop {
    Error(Error),
    Thrown(Throw),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<Throw> for Stop {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

pub(crate) type Outcome<T = ()> = Result<T, Stop>;
