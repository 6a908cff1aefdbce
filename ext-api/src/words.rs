//! How either back end's direct entries make values of the words that they are passed.

/// Defines a module with a function for each letter of a [`crate::abi::Direct`] signature.
macro_rules! words {
    ($value:ty, |$raw:ident| $import:expr) => {
        /// Values from the words that a direct entry is passed.
        pub mod words {
            use super::*;

            /// Stands for a missing `$this`.
            #[inline(always)]
            pub fn absent() -> $value {
                <$value>::UNDEF
            }

            #[inline(always)]
            pub fn int(payload: u64) -> $value {
                <$value>::int(payload.cast_signed())
            }

            #[inline(always)]
            pub fn float(payload: u64) -> $value {
                <$value>::float(f64::from_bits(payload))
            }

            #[inline(always)]
            pub fn bool(payload: u64) -> $value {
                <$value>::bool(payload != 0)
            }

            /// # Safety
            /// The words must be those of a live value, and the result must not be dropped.
            #[inline(always)]
            pub unsafe fn value(payload: u64, rest: u64) -> $value {
                // SAFETY: as the caller promises.
                unsafe {
                    let $raw = $crate::abi::RawValue::from_words(payload, rest);
                    $import
                }
            }
        }
    };
}

pub(crate) use words;
