//! Compressing and uncompressing piece by piece.

use std::ops::RangeInclusive;

use howdah_deflate::{Coder, Flush, Parameters, RAW, Status};
use howdah_ext_api::linked::*;
use howdah_stdlib_files::failure::refuse;

use crate::strings::window_of;

howdah_ext_api::declarations!("incremental");

/// The state of a `DeflateContext` or an `InflateContext`.
#[derive(Default)]
pub struct Progress {
    coder: Option<Coder>,
    /// For an inflater to use when the data asks for it.
    dictionary: Vec<u8>,
    status: Status,
    _charge: heap::Charge,
}

impl NativeState for Progress {}

/// An integer option. `problem` is what a `ValueError` says of one that is out of range.
fn option(
    cx: &mut Context,
    options: &Array,
    name: &str,
    default: i64,
    range: RangeInclusive<i64>,
    problem: &str,
) -> Result<i32> {
    let value = options.get(name).map_or(default, |value| value.unref().to_int_silently());
    if range.contains(&value) {
        Ok(value as i32)
    } else {
        Err(cx.error("ValueError", cat!("deflate_init(): \"", name, "\" option must be ", problem)))
    }
}

fn dictionary(cx: &mut Context, options: &Array) -> Result<Vec<u8>> {
    let Some(given) = options.get("dictionary").map(Value::clone_unref) else { return Ok(Vec::new()) };
    let words = match given.view() {
        View::Str(text) => return Ok(text.to_vec()),
        View::Array(words) => words,
        _ => return Err(cx.argument_type_error(2, "zero-terminated string or array", &given)),
    };
    words.values().try_fold(Vec::new(), |mut dictionary, word| match word.unref().to_str(cx)? {
        word if word.is_empty() => Err(cx.argument_error(2, "must not contain empty strings")),
        word if word.contains(&0) => Err(cx.argument_error(2, "must not contain strings with null bytes")),
        word => {
            dictionary.extend(word.iter().chain(&[0]));
            Ok(dictionary)
        }
    })
}

/// An encoding's window, made smaller.
fn resized(window: i32, bits: i32) -> i32 {
    window - window.signum() * (15 - bits)
}

/// `size` is about what zlib holds for the coder.
fn context_object(
    cx: &mut Context,
    class: &str,
    coder: Option<Coder>,
    size: usize,
    dictionary: Vec<u8>,
) -> Result<Option<Object>> {
    if coder.is_none() {
        return refuse(cx, "Failed allocating zlib context");
    }
    let (class, _charge) = (cx.class(class)?, heap::Charge::of(size + dictionary.len()));
    let object = cx.instantiate(class)?;
    object
        .state::<Progress>()
        .inspect(|state| *state.borrow_mut() = Progress { coder, dictionary, status: Status::OK, _charge });
    Ok(Some(object))
}

fn flush_argument(cx: &mut Context, mode: i64) -> Result<Flush> {
    let choices = "ZLIB_NO_FLUSH, ZLIB_PARTIAL_FLUSH, ZLIB_SYNC_FLUSH, ZLIB_FULL_FLUSH, ZLIB_BLOCK, or ZLIB_FINISH";
    if (0..=5).contains(&mode) {
        Ok(Flush(mode as i32))
    } else {
        Err(cx.argument_error(3, cat!("must be one of ", choices)))
    }
}

impl Progress {
    /// The output so far, or PHP's warning.
    fn add(&mut self, mut data: &[u8], flush: Flush) -> std::result::Result<Vec<u8>, &'static str> {
        let (coder, mut output) = (self.coder.as_mut().ok_or("Invalid zlib context")?, Vec::new());
        if self.status == Status::END {
            coder.reset();
            self.status = Status::OK;
        }
        if data.is_empty() && flush != Flush::FINISH {
            return Ok(output);
        }
        self.status = coder.run(&mut data, flush, &mut output, heap::usage().limit);
        if self.status == Status::NEEDS_DICTIONARY {
            if self.dictionary.is_empty() {
                return Err("Inflating this data requires a preset dictionary, please specify it in inflate_init()");
            }
            if !coder.set_dictionary(&self.dictionary) {
                return Err("Dictionary does not match expected dictionary (incorrect adler32 hash)");
            }
            self.status = coder.run(&mut data, flush, &mut output, heap::usage().limit);
        }
        if self.status.is_failure() { Err(self.status.message()) } else { Ok(output) }
    }
}

impl Functions for Natives {
    fn deflate_init(cx: &mut Context, encoding: i64, options: &Value) -> Result<Option<Object>> {
        const STRATEGIES: &str =
            "one of ZLIB_FILTERED, ZLIB_HUFFMAN_ONLY, ZLIB_RLE, ZLIB_FIXED, or ZLIB_DEFAULT_STRATEGY";
        let options = options.to_array(cx)?;
        let level = option(cx, &options, "level", -1, -1..=9, "between -1 and 9")?;
        let memory = option(cx, &options, "memory", 8, 1..=9, "between 1 and 9")?;
        let bits = option(cx, &options, "window", 15, 8..=15, "between 8 and 15")?;
        let strategy = option(cx, &options, "strategy", 0, 0..=4, STRATEGIES)?;
        let dictionary = dictionary(cx, &options)?;
        let choices = "must be one of ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE";
        let window = resized(window_of(encoding).ok_or_else(|| cx.argument_error(1, choices))?, bits);
        let mut coder = Coder::deflater(Parameters { level, window, memory, strategy });
        coder.as_mut().filter(|_| !dictionary.is_empty()).map(|coder| coder.set_dictionary(&dictionary));
        context_object(cx, "DeflateContext", coder, (4 << bits) + (512 << memory), Vec::new())
    }

    fn inflate_init(cx: &mut Context, encoding: i64, options: &Value) -> Result<Option<Object>> {
        let options = options.to_array(cx)?;
        let bits = options.get("window").map_or(15, |bits| bits.unref().to_int_silently());
        if !(8..=15).contains(&bits) {
            return Err(cx.error("ValueError", cat!("zlib window size (logarithm) (", bits, ") must be within 8..15")));
        }
        let dictionary = dictionary(cx, &options)?;
        let choices = "Encoding mode must be ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP or ZLIB_ENCODING_DEFLATE";
        let window = window_of(encoding).ok_or_else(|| cx.error("ValueError", choices))?;
        let mut coder = Coder::inflater(resized(window, bits as i32));
        // Raw data has no header to ask for the dictionary.
        coder
            .as_mut()
            .filter(|_| window == RAW && !dictionary.is_empty())
            .map(|coder| coder.set_dictionary(&dictionary));
        context_object(cx, "InflateContext", coder, 7 << 10, dictionary)
    }

    fn deflate_add(cx: &mut Context, context: &Object, data: &Str, flush_mode: i64) -> Result<Option<Str>> {
        let flush = flush_argument(cx, flush_mode)?;
        match context.state::<Progress>().map_or(Ok(Vec::new()), |state| state.borrow_mut().add(data, flush)) {
            Ok(output) => cx.reserve(output.len(), 1).map(|_| Some(Str::new(&output))),
            Err(problem) => refuse(cx, problem),
        }
    }

    fn inflate_add(cx: &mut Context, context: &Object, data: &Str, flush_mode: i64) -> Result<Option<Str>> {
        // The context's coder knows the direction.
        Self::deflate_add(cx, context, data, flush_mode)
    }

    fn inflate_get_status(_: &mut Context, context: &Object) -> Result<i64> {
        Ok(context.state::<Progress>().map_or(0, |state| state.borrow().status.0.into()))
    }

    fn inflate_get_read_len(_: &mut Context, context: &Object) -> Result<i64> {
        Ok(
            context
                .state::<Progress>()
                .and_then(|state| state.borrow().coder.as_ref().map(Coder::consumed))
                .unwrap_or(0) as i64,
        )
    }
}
