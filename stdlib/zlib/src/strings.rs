//! Compressing and uncompressing whole strings.

use howdah_deflate::{Coder, Flush, GZIP, Parameters, RAW, Status, ZLIB, ZLIB_OR_GZIP};
use howdah_ext_api::linked::*;
use howdah_stdlib_files::failure::{natural, refuse};

howdah_ext_api::declarations!("strings");

/// The window that a `ZLIB_ENCODING_*` constant stands for.
pub fn window_of(encoding: i64) -> Option<i32> {
    [RAW, ZLIB, GZIP].into_iter().find(|&window| encoding == window.into())
}

/// The level and the encoding each come with their position among the arguments.
fn encode(cx: &mut Context, mut data: &[u8], level: (usize, i64), encoding: (usize, i64)) -> Result<Option<Str>> {
    if !(-1..=9).contains(&level.1) {
        return Err(cx.argument_error(level.0, "must be between -1 and 9"));
    }
    let choices = "must be one of ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, or ZLIB_ENCODING_DEFLATE";
    let window = window_of(encoding.1).ok_or_else(|| cx.argument_error(encoding.0, choices))?;
    Ok(Coder::deflater(Parameters { level: level.1 as i32, ..Parameters::new(window) }).map(|mut coder| {
        let mut output = Vec::new();
        coder.run(&mut data, Flush::FINISH, &mut output, usize::MAX);
        Str::new(&output)
    }))
}

/// Tries each window in turn.
fn decode(cx: &mut Context, data: &[u8], max_length: i64, windows: &[i32]) -> Result<Option<Str>> {
    let limit =
        Some(natural(cx, 2, max_length)?).filter(|&limit| limit > 0).unwrap_or(usize::MAX).min(heap::usage().limit);
    for mut coder in windows.iter().copied().filter_map(Coder::inflater) {
        let mut output = Vec::new();
        let status = coder.run(&mut &data[..], Flush::NONE, &mut output, limit);
        cx.reserve(output.len(), 1)?;
        match status {
            Status::END => return Ok(Some(Str::new(&output))),
            Status::NO_MEMORY | Status::NEEDS_DICTIONARY => return refuse(cx, status.message()),
            _ => {}
        }
    }
    refuse(cx, Status::BAD_DATA.message())
}

impl Constants for Natives {
    fn zlib_version(_: &mut Context) -> Result<Value> {
        Ok(howdah_deflate::version().into())
    }

    fn zlib_vernum(_: &mut Context) -> Result<Value> {
        let parts =
            howdah_deflate::version().split(|&byte| byte == b'.').map(|part| Value::from(part).to_int_silently());
        Ok(parts.zip([12, 8, 4, 0]).map(|(part, shift)| part << shift).sum::<i64>().into())
    }
}

impl Functions for Natives {
    fn zlib_encode(cx: &mut Context, data: &Str, encoding: i64, level: i64) -> Result<Option<Str>> {
        encode(cx, data, (3, level), (2, encoding))
    }

    fn gzdeflate(cx: &mut Context, data: &Str, level: i64, encoding: i64) -> Result<Option<Str>> {
        encode(cx, data, (2, level), (3, encoding))
    }

    fn zlib_decode(cx: &mut Context, data: &Str, max_length: i64) -> Result<Option<Str>> {
        decode(cx, data, max_length, &[ZLIB_OR_GZIP, RAW])
    }

    fn gzinflate(cx: &mut Context, data: &Str, max_length: i64) -> Result<Option<Str>> {
        decode(cx, data, max_length, &[RAW])
    }

    fn gzdecode(cx: &mut Context, data: &Str, max_length: i64) -> Result<Option<Str>> {
        decode(cx, data, max_length, &[GZIP])
    }

    fn gzuncompress(cx: &mut Context, data: &Str, max_length: i64) -> Result<Option<Str>> {
        decode(cx, data, max_length, &[ZLIB])
    }
}
