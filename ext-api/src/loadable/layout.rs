//! Making many arrays that have the same keys, each in one call of the host.

use super::thunk::host;
use super::{Array, Key, Scalar, Value};

/// The keys of a table's rows. The rows share them, so making one neither copies nor hashes a key.
#[derive(Clone)]
pub struct Layout(Value);

impl Layout {
    /// Rows are lists of all their scalars.
    pub const LIST: Self = Self(Value::NULL);

    /// Takes each key with the index of the scalar that it is to hold. Of equal keys, the last one's index counts.
    pub fn new<'k>(fields: impl IntoIterator<Item = (Key<'k>, usize)>) -> Self {
        let mut layout = Array::new().0;
        for (key, index) in fields {
            host().values.array_set_field()(&mut layout, key, index.into());
        }
        Self(layout)
    }

    /// A key whose scalar is missing holds null.
    pub fn row(&self, scalars: &[Scalar<'_>]) -> Array {
        Array(host().values.array_of_scalars()(&self.0, scalars.into()))
    }
}

impl<'a> From<&'a [u8]> for Scalar<'a> {
    #[inline]
    fn from(bytes: &'a [u8]) -> Self {
        Self::Bytes(bytes.into())
    }
}

impl From<Scalar<'_>> for Value {
    fn from(scalar: Scalar<'_>) -> Self {
        match scalar {
            Scalar::Null => Self::NULL,
            Scalar::Bool(flag) => flag.into(),
            Scalar::Int(number) => number.into(),
            Scalar::Float(number) => number.into(),
            Scalar::Bytes(bytes) => bytes.as_slice().into(),
        }
    }
}
