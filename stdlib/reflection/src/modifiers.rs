//! Modifiers as numbers and as words.

use howdah_bytecode::Modifiers;
use howdah_ext_api::linked::{Array, Context, Result};

howdah_ext_api::declarations!("modifiers");

/// `ReflectionClass::IS_READONLY`, which differs from a property's.
pub(crate) const READONLY_CLASS: i64 = 1 << 16;

/// The words for some modifiers, in the order that source code has them.
pub(crate) fn words(modifiers: Modifiers) -> impl Iterator<Item = &'static str> {
    const WORDS: [(Modifiers, &str); 10] = [
        (Modifiers::ABSTRACT, "abstract"),
        (Modifiers::FINAL, "final"),
        (Modifiers::VIRTUAL, "virtual"),
        (Modifiers::PUBLIC, "public"),
        (Modifiers::PROTECTED, "protected"),
        (Modifiers::PRIVATE, "private"),
        (Modifiers::PROTECTED_SET, "protected(set)"),
        (Modifiers::PRIVATE_SET, "private(set)"),
        (Modifiers::STATIC, "static"),
        (Modifiers::READONLY, "readonly"),
    ];
    WORDS.into_iter().filter(move |&(modifier, _)| modifiers.contains(modifier)).map(|(_, word)| word)
}

/// Whether a member has one of the modifiers that a filter asks for.
pub(crate) fn passes(modifiers: Modifiers, filter: Option<i64>) -> bool {
    filter.is_none_or(|filter| i64::from(modifiers.bits()) & filter != 0)
}

impl ReflectionMethods for Natives {
    fn get_modifier_names(_: &mut Context, bits: i64) -> Result<Array> {
        let mut modifiers = Modifiers::from_bits_truncate(bits as u16);
        for exclusive in [
            Modifiers::PUBLIC | Modifiers::PROTECTED | Modifiers::PRIVATE,
            Modifiers::PROTECTED_SET | Modifiers::PRIVATE_SET,
        ] {
            if (modifiers & exclusive).bits().count_ones() > 1 {
                modifiers -= exclusive;
            }
        }
        if bits & READONLY_CLASS != 0 {
            modifiers |= Modifiers::READONLY;
        }
        Ok(words(modifiers).collect())
    }
}
