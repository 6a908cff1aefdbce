//! gzip files. Apart from opening, each function is another name for one on any stream.

use crate::contents::split_lines;
use crate::handle::Handle;
use crate::handles::{Functions as _, Natives as Streams, resource_or_false};
use crate::open::Opening;
use crate::stream::Stream;
use crate::wrapper::gzip;
use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("gzip_files");

fn open(cx: &mut Context, filename: &Str, mode: &[u8], use_include_path: bool) -> Result<Option<Stream>> {
    gzip::open(cx, Opening { search: use_include_path.into(), ..Opening::new(filename, mode) })
}

impl Functions for Natives {
    fn gzopen(cx: &mut Context, filename: &Str, mode: &Str, use_include_path: bool) -> Result<Value> {
        let stream = open(cx, filename, mode, use_include_path)?;
        Ok(resource_or_false(cx, stream))
    }

    fn gzfile(cx: &mut Context, filename: &Str, use_include_path: bool) -> Result<Option<Array>> {
        let Some(stream) = open(cx, filename, b"rb", use_include_path)? else { return Ok(None) };
        Ok(Some(split_lines(&Handle::from(stream).read_all(cx, usize::MAX)?, b'\n', 0)))
    }

    fn readgzfile(cx: &mut Context, filename: &Str, use_include_path: bool) -> Result<Option<i64>> {
        open(cx, filename, b"rb", use_include_path)?.map(|stream| Handle::from(stream).pass_through(cx)).transpose()
    }

    fn gzwrite(cx: &mut Context, stream: &Value, data: &Str, length: Option<i64>) -> Result<Option<i64>> {
        Streams::fwrite(cx, stream, data, length)
    }

    fn gzrewind(cx: &mut Context, stream: &Value) -> Result<bool> {
        Streams::rewind(cx, stream)
    }

    fn gzclose(cx: &mut Context, stream: &Value) -> Result<bool> {
        Streams::fclose(cx, stream)
    }

    fn gzeof(cx: &mut Context, stream: &Value) -> Result<bool> {
        Streams::feof(cx, stream)
    }

    fn gzgetc(cx: &mut Context, stream: &Value) -> Result<Option<Str>> {
        Streams::fgetc(cx, stream)
    }

    fn gzpassthru(cx: &mut Context, stream: &Value) -> Result<i64> {
        Streams::fpassthru(cx, stream)
    }

    fn gzseek(cx: &mut Context, stream: &Value, offset: i64, whence: i64) -> Result<i64> {
        Streams::fseek(cx, stream, offset, whence)
    }

    fn gztell(cx: &mut Context, stream: &Value) -> Result<Option<i64>> {
        Streams::ftell(cx, stream)
    }

    fn gzread(cx: &mut Context, stream: &Value, length: i64) -> Result<Option<Str>> {
        Streams::fread(cx, stream, length)
    }

    fn gzgets(cx: &mut Context, stream: &Value, length: Option<i64>) -> Result<Option<Str>> {
        Streams::fgets(cx, stream, length)
    }
}
