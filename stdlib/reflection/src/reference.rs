//! `ReflectionReference`.

use std::hash::{BuildHasher, RandomState};

use howdah_ext_api::linked::{Array, Context, Key, Object, Ref, Result, Str, Value};

use crate::reflector::*;

howdah_ext_api::declarations!("reference");

type ReferenceState = State<Ref>;

impl Subject for Ref {
    fn reflector_class(&self) -> &'static str {
        "ReflectionReference"
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [None, None]
    }
}

/// Keeps ids from giving addresses away.
#[derive(Default)]
struct IdKey(RandomState);

impl ReflectionReferenceMethods for Natives {
    fn from_array_element(cx: &mut Context, array: &Array, key: &Value) -> Result<Option<Object>> {
        let key = key.as_str().map_or(Key::Int(key.to_int_silently()), Key::Str);
        let element = array.get(key).ok_or_else(|| exception(cx, "Array key not found"))?;
        // One that nothing shares behaves as a value, unless it holds the very array that it is in.
        let holds_array =
            |reference: &Ref| reference.get().as_array().is_some_and(|inner| inner.address() == array.address());
        let shared = element.as_reference().filter(|reference| reference.ref_count() > 1 || holds_array(reference));
        reflect_optional(cx, shared.cloned())
    }

    methods! { ReferenceState;
        fn get_id(cx, reference) -> Str {
            const LENGTH: usize = 20;
            let IdKey(key) = cx.process_state();
            let bytes = (0..).flat_map(|round: u8| key.hash_one((reference.address(), round)).to_le_bytes());
            Ok(Str::new(&bytes.take(LENGTH).collect::<Vec<_>>()))
        }
    }
}
