//! The classes in `Random\Engine`: seeding, and saving and restoring state.

use howdah_ext_api::linked::*;

use super::MT_RAND_PHP;
use super::mersenne::{MersenneTwister, STATE_LEN, Variant};
use super::pcg::Pcg;
use super::source::Secure;
use super::xoshiro::{JUMP, LONG_JUMP, Xoshiro};

howdah_ext_api::declarations!("random/engines");

/// Boxed, and made on first use, so that an object is not seeded twice.
#[derive(Clone, Default)]
pub(crate) struct Twister(Option<Box<MersenneTwister>>);

impl Twister {
    pub(super) fn generator(&mut self) -> &mut MersenneTwister {
        self.0.get_or_insert_default()
    }
}

#[derive(Default)]
pub(crate) struct SystemEngine;

impl NativeState for SystemEngine {}

macro_rules! cloneable {
    ($($state:ty),*) => {$(
        impl NativeState for $state {
            fn duplicate(&self) -> Option<Self> {
                Some(self.clone())
            }
        }
    )*};
}
cloneable!(Twister, Pcg, Xoshiro);

impl Mt19937Methods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Twister>, seed: Option<i64>, mode: i64) -> Result {
        if !(0..=MT_RAND_PHP).contains(&mode) {
            return Err(cx.argument_error(2, "must be either MT_RAND_MT19937 or MT_RAND_PHP"));
        }
        let variant = Variant::of(cx, mode == MT_RAND_PHP)?;
        let seed = seed.map_or_else(|| Secure(cx).bytes().map(i64::from_le_bytes), Ok)?;
        this.get_mut().0 = Some(Box::new(MersenneTwister::new(seed as u32, variant)));
        Ok(())
    }

    fn generate(_: &mut Context, this: This<'_, Twister>) -> Result<Str> {
        Ok(Str::new(&this.get_mut().generator().next_word().to_le_bytes()))
    }

    fn serialize(_: &mut Context, this: This<'_, Twister>) -> Result<Array> {
        let MersenneTwister { state, used, variant } = *this.get_mut().generator();
        let words = state.into_iter().map(|word| format!("{:08x}", word.swap_bytes()).into());
        Ok(saved(words.chain([Value::from(used), Value::int((variant == Variant::Legacy).into())])))
    }

    fn unserialize(cx: &mut Context, this: This<'_, Twister>, data: &Array) -> Result {
        restore(cx, this, data, |fields| {
            let (words, [used, mode]) = fields.split_at_checked(STATE_LEN)? else { return None };
            let state: Vec<_> =
                words.iter().map(|word| Some((hex_word(word, 4)? >> 32) as u32)).collect::<Option<_>>()?;
            let used = usize::try_from(used.as_int()?).ok().filter(|&used| used <= STATE_LEN)?;
            let variant = *[Variant::Standard, Variant::Legacy].get(mode.as_int()? as usize)?;
            Some(Twister(Some(Box::new(MersenneTwister { state: state.try_into().ok()?, used, variant }))))
        })
    }
}

impl PcgOneseq128XslRr64Methods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Pcg>, seed: &Value) -> Result {
        let words = seed.as_int().map_or_else(|| seed_words(cx, seed), |seed| Ok([0, seed as u64]))?;
        *this.get_mut() = Pcg::seeded(Pcg::join(words));
        Ok(())
    }

    fn generate(_: &mut Context, this: This<'_, Pcg>) -> Result<Str> {
        Ok(Str::new(&this.get_mut().next_word().to_le_bytes()))
    }

    fn jump(cx: &mut Context, this: This<'_, Pcg>, advance: i64) -> Result {
        let count = u64::try_from(advance).map_err(|_| cx.argument_error(1, "must be greater than or equal to 0"))?;
        this.get_mut().advance(count);
        Ok(())
    }

    fn serialize(_: &mut Context, this: This<'_, Pcg>) -> Result<Array> {
        Ok(saved_words(this.get().words()))
    }

    fn unserialize(cx: &mut Context, this: This<'_, Pcg>, data: &Array) -> Result {
        restore(cx, this, data, |fields| restored_words(fields).map(Pcg::from_words))
    }
}

impl Xoshiro256StarStarMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Xoshiro>, seed: &Value) -> Result {
        let generator = match seed.as_int() {
            Some(seed) => Some(Xoshiro::seeded(seed as u64)),
            None => Xoshiro::from_words(seed_words(cx, seed)?),
        };
        *this.get_mut() = generator.ok_or_else(|| cx.argument_error(1, "must not consist entirely of NUL bytes"))?;
        Ok(())
    }

    fn generate(_: &mut Context, this: This<'_, Xoshiro>) -> Result<Str> {
        Ok(Str::new(&this.get_mut().next_word().to_le_bytes()))
    }

    fn jump(_: &mut Context, this: This<'_, Xoshiro>) -> Result {
        this.get_mut().jump(JUMP);
        Ok(())
    }

    fn jump_long(_: &mut Context, this: This<'_, Xoshiro>) -> Result {
        this.get_mut().jump(LONG_JUMP);
        Ok(())
    }

    fn serialize(_: &mut Context, this: This<'_, Xoshiro>) -> Result<Array> {
        Ok(saved_words(this.get().0))
    }

    fn unserialize(cx: &mut Context, this: This<'_, Xoshiro>, data: &Array) -> Result {
        restore(cx, this, data, |fields| Xoshiro::from_words(restored_words(fields)?))
    }
}

impl SecureMethods for Natives {
    fn generate(cx: &mut Context, _: This<'_, SystemEngine>) -> Result<Str> {
        Ok(Str::new(&Secure(cx).bytes::<8>()?))
    }
}

/// The words in a seed that is a string, or random ones for null.
fn seed_words<const N: usize>(cx: &mut Context, seed: &Value) -> Result<[u64; N]> {
    let mut words = [[0; 8]; N];
    match seed.as_str() {
        Some(bytes) if bytes.len() == 8 * N => words.as_flattened_mut().copy_from_slice(bytes),
        Some(_) => return Err(cx.argument_error(1, cat!("must be a ", 8 * N, " byte (", 64 * N, " bit) string"))),
        None => Secure(cx).fill(words.as_flattened_mut())?,
    }
    Ok(words.map(u64::from_le_bytes))
}

/// The serialized form: the properties, of which an engine has none, and the state.
fn saved(fields: impl Iterator<Item = Value>) -> Array {
    Array::from_iter([Array::new(), fields.collect()])
}

/// Words are saved as their little-endian bytes in hexadecimal.
fn saved_words<const N: usize>(words: [u64; N]) -> Array {
    saved(words.into_iter().map(|word| format!("{:016x}", word.swap_bytes()).into()))
}

/// Reads a saved word of `size` bytes into the top of the result.
fn hex_word(field: &Value, size: usize) -> Option<u64> {
    let digits = field.as_str().filter(|digits| digits.len() == 2 * size)?;
    digits
        .iter()
        .try_fold(0, |word: u64, &digit| Some(word << 4 | u64::from(char::from(digit).to_digit(16)?)))
        .map(u64::swap_bytes)
}

fn restored_words<const N: usize>(fields: &[Value]) -> Option<[u64; N]> {
    fields.iter().map(|field| hex_word(field, 8)).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn restore<T: NativeState>(
    cx: &mut Context,
    this: This<'_, T>,
    data: &Array,
    parse: impl Fn(&[Value]) -> Option<T>,
) -> Result {
    let state = match data.as_slice() {
        Some([properties, fields]) if properties.as_array().is_some_and(Array::is_empty) => {
            fields.as_array().and_then(Array::as_slice).and_then(parse)
        }
        _ => None,
    };
    let invalid =
        || cx.error("Exception", cat!("Invalid serialization data for ", this.object().class_name(), " object"));
    *this.get_mut() = state.ok_or_else(invalid)?;
    Ok(())
}
