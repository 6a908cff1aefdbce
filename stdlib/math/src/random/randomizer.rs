//! `Random\Randomizer`: numbers, bytes and samples from any engine.

use howdah_ext_api::linked::*;

use super::engines::Twister;
use super::interval::Interval;
use super::pcg::Pcg;
use super::source::Source;
use super::xoshiro::Xoshiro;
use super::{length_argument, shuffling};

howdah_ext_api::declarations!("random/randomizer");

/// How many unusable draws in a row show that an engine is broken.
const MAX_ATTEMPTS: u32 = 50;
const BROKEN: &str = "Random\\BrokenRandomEngineError";

/// A clone would share the original's engine.
#[derive(Default)]
pub(crate) struct Uncloneable;

impl NativeState for Uncloneable {}

type Randomizer<'a> = This<'a, Uncloneable>;

/// An engine object as a source of bits.
struct Draws<'a> {
    cx: &'a mut Context,
    engine: Object,
}

impl<'a> Draws<'a> {
    fn of(cx: &'a mut Context, randomizer: Randomizer<'_>) -> Result<Self> {
        let engine = randomizer.object().slot(0).into_object();
        let engine = engine.ok_or_else(|| {
            cx.error("Error", "Typed property Random\\Randomizer::$engine must not be accessed before initialization")
        })?;
        Ok(Self { cx, engine })
    }

    /// The engine's next output, and how many bytes that has.
    fn generate(&mut self) -> Result<(u64, usize)> {
        if let Some(twister) = self.engine.state::<Twister>() {
            return Ok((twister.borrow_mut().generator().next_word().into(), 4));
        } else if let Some(pcg) = self.engine.state::<Pcg>() {
            return Ok((pcg.borrow_mut().next_word(), 8));
        } else if let Some(xoshiro) = self.engine.state::<Xoshiro>() {
            return Ok((xoshiro.borrow_mut().next_word(), 8));
        }
        let output = self.cx.call_method(&self.engine, "generate", &[])?.to_str(self.cx)?;
        match &output[..output.len().min(8)] {
            [] => Err(self.cx.error(BROKEN, "A random engine must return a non-empty string")),
            bytes => Ok((bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)), bytes.len())),
        }
    }

    /// Joins outputs until they fill `size` bytes.
    fn word(&mut self, size: usize) -> Result<u64> {
        let (mut word, mut filled) = (0, 0);
        while filled < size {
            let (bits, len) = self.generate()?;
            word |= bits << (8 * filled);
            filled += len;
        }
        Ok(word)
    }

    /// A string of `len` bytes: the engine's own, each replaced by what `accept` makes of it or else skipped.
    fn bytes(&mut self, len: usize, accept: impl Fn(u8) -> Option<u8>) -> Result<Str> {
        let (mut string, mut attempts) = (StrBuf::with_capacity(len), 0);
        while string.len() < len {
            let (bits, size) = self.generate()?;
            for byte in bits.to_le_bytes().into_iter().take(size) {
                match accept(byte) {
                    _ if string.len() == len => break,
                    Some(byte) => {
                        string.push(byte);
                        attempts = 0;
                    }
                    None => self.retry(&mut attempts)?,
                }
            }
        }
        Ok(string.finish())
    }
}

impl Source for Draws<'_> {
    fn next_u32(&mut self) -> Result<u32> {
        Ok(self.word(4)? as u32)
    }

    fn next_u64(&mut self) -> Result<u64> {
        self.word(8)
    }

    fn retry(&mut self, attempts: &mut u32) -> Result {
        *attempts += 1;
        if *attempts > MAX_ATTEMPTS {
            return Err(self
                .cx
                .error(BROKEN, cat!("Failed to generate an acceptable random number in ", MAX_ATTEMPTS, " attempts")));
        }
        Ok(())
    }
}

impl RandomizerMethods for Natives {
    fn next_int(cx: &mut Context, this: Randomizer<'_>) -> Result<i64> {
        Ok((Draws::of(cx, this)?.generate()?.0 >> 1) as i64)
    }

    fn next_float(cx: &mut Context, this: Randomizer<'_>) -> Result<f64> {
        Ok((Draws::of(cx, this)?.next_u64()? >> 11) as f64 / 2f64.powi(53))
    }

    fn get_float(cx: &mut Context, this: Randomizer<'_>, min: f64, max: f64, boundary: &Object) -> Result<f64> {
        if let Some(index) = [min, max].iter().position(|end| !end.is_finite()) {
            return Err(cx.argument_error(index + 1, "must be finite"));
        }
        let name = boundary.slot(0).into_str().unwrap_or_default();
        let (includes_min, includes_max) = (name.starts_with(b"Closed"), name.ends_with(b"Closed"));
        let may_be_equal = includes_min && includes_max;
        if max < min || (max == min && !may_be_equal) {
            let or_equal = if may_be_equal { " or equal to" } else { "" };
            return Err(cx.argument_error(2, cat!("must be greater than", or_equal, " argument #1 ($min)")));
        }
        Interval { min, max, includes_min, includes_max }.draw(&mut Draws::of(cx, this)?)?.ok_or_else(|| {
            cx.error(
                "ValueError",
                "The given interval is empty, there are no floats between argument #1 ($min) and argument #2 ($max)",
            )
        })
    }

    fn get_int(cx: &mut Context, this: Randomizer<'_>, min: i64, max: i64) -> Result<i64> {
        if max < min {
            return Err(cx.argument_error(2, "must be greater than or equal to argument #1 ($min)"));
        }
        let mut draws = Draws::of(cx, this)?;
        match draws.engine.state::<Twister>() {
            Some(twister) => Ok(twister.borrow_mut().generator().between(min, max)),
            None => draws.range(min, max),
        }
    }

    fn get_bytes(cx: &mut Context, this: Randomizer<'_>, length: i64) -> Result<Str> {
        let len = length_argument(cx, 1, length)?;
        Draws::of(cx, this)?.bytes(len, Some)
    }

    fn get_bytes_from_string(cx: &mut Context, this: Randomizer<'_>, alphabet: &Str, length: i64) -> Result<Str> {
        if alphabet.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        let len = length_argument(cx, 2, length)?;
        let mut draws = Draws::of(cx, this)?;
        if let Ok(mask) = u8::try_from(alphabet.len().next_power_of_two() - 1) {
            return draws.bytes(len, |byte| alphabet.get(usize::from(byte & mask)).copied());
        }
        let mut string = StrBuf::with_capacity(len);
        (0..len).try_for_each(|_| draws.index(alphabet.len()).map(|index| string.push(alphabet[index])))?;
        Ok(string.finish())
    }

    fn shuffle_array(cx: &mut Context, this: Randomizer<'_>, array: &Array) -> Result<Array> {
        let mut array = array.clone();
        shuffling::shuffle_array(&mut Draws::of(cx, this)?, &mut array).map(|()| array)
    }

    fn shuffle_bytes(cx: &mut Context, this: Randomizer<'_>, bytes: &Str) -> Result<Str> {
        shuffling::shuffled_bytes(&mut Draws::of(cx, this)?, bytes)
    }

    fn pick_array_keys(cx: &mut Context, this: Randomizer<'_>, array: &Array, count: i64) -> Result<Array> {
        match shuffling::sample_size(cx, array, count)? {
            1 => Ok(Array::from_iter([shuffling::pick_key(&mut Draws::of(cx, this)?, array)?])),
            count => shuffling::pick_keys(&mut Draws::of(cx, this)?, array, count),
        }
    }
}
