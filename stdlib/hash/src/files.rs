//! Hashing files and streams.

use howdah_ext_api::linked::{Array, Context, Object, Resource, Result, Str, Value};
use howdah_stdlib_files::context::context_argument;
use howdah_stdlib_files::handle::Handle;
use howdah_stdlib_files::location::check_path;
use howdah_stdlib_files::open::Opening;

use crate::algorithm::{Algorithm, present};
use crate::context::{Progress, with_progress};
use crate::keyed::Hmac;

howdah_ext_api::declarations!("files");

const CHUNK_SIZE: usize = 1 << 16;

/// Why reading stopped.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Complete,
    Failed,
}

fn read(cx: &mut Context, handle: &Handle, mut limit: usize, take: &mut dyn FnMut(&[u8])) -> Result<Ending> {
    while limit > 0 {
        match handle.read(cx, limit.min(CHUNK_SIZE))? {
            None => return Ok(Ending::Failed),
            Some(chunk) if chunk.is_empty() => break,
            Some(chunk) => {
                limit -= chunk.len();
                take(&chunk);
            }
        }
    }
    Ok(Ending::Complete)
}

/// Passes on a file's contents piece by piece. Gives nothing, after a warning, if it cannot be opened.
pub(crate) fn read_file(
    cx: &mut Context,
    name: &Str,
    context: Option<&Resource>,
    take: &mut dyn FnMut(&[u8]),
) -> Result<Option<Ending>> {
    let Some(stream) = Opening { context, ..Opening::new(name, b"rb") }.open(cx)? else { return Ok(None) };
    let handle = Handle::from(stream);
    let ending = read(cx, &handle, usize::MAX, take)?;
    handle.close(cx).map(|_| Some(ending))
}

fn digest_file(cx: &mut Context, mut progress: Progress, name: &Str, binary: bool) -> Result<Option<Str>> {
    let ending = read_file(cx, name, None, &mut |data| _ = progress.absorb(data))?;
    Ok(progress.finish().filter(|_| ending == Some(Ending::Complete)).map(|digest| present(&digest, binary)))
}

/// What feeds a `HashContext`. A stream's own code may finish the context between two pieces.
fn feeder(cx: &mut Context, context: &Object) -> Result<impl FnMut(&[u8]) + use<>> {
    with_progress(cx, context, |progress| progress.absorb(b""))?;
    let context = context.clone();
    Ok(move |data: &[u8]| _ = context.state::<Progress>().map(|progress| progress.borrow_mut().absorb(data)))
}

impl Functions for Natives {
    fn hash_file(cx: &mut Context, name: &Str, filename: &Str, binary: bool, options: &Array) -> Result<Option<Str>> {
        let algorithm = Algorithm::argument(cx, name)?;
        let progress = Progress::new((algorithm.start)(&algorithm.tuning(cx, options)?), None);
        digest_file(cx, progress, filename, binary)
    }

    fn hash_hmac_file(cx: &mut Context, name: &Str, filename: &Str, key: &Str, binary: bool) -> Result<Option<Str>> {
        let Hmac { inner, outer } = Hmac::argument(cx, name, key)?;
        check_path(cx, 2, filename)?;
        digest_file(cx, Progress::new(inner, Some(outer)), filename, binary)
    }

    fn hash_update_stream(cx: &mut Context, context: &Object, stream: &Value, length: i64) -> Result<i64> {
        let (mut feed, handle, mut total) = (feeder(cx, context)?, Handle::argument(cx, 2, stream)?, 0);
        read(cx, &handle, length as usize, &mut |data| {
            total += data.len() as i64;
            feed(data);
        })?;
        Ok(total)
    }

    fn hash_update_file(cx: &mut Context, context: &Object, filename: &Str, stream_context: &Value) -> Result<bool> {
        check_path(cx, 2, filename)?;
        let (stream_context, mut feed) = (context_argument(cx, 3, stream_context)?, feeder(cx, context)?);
        Ok(read_file(cx, filename, stream_context.as_ref(), &mut feed)? == Some(Ending::Complete))
    }
}
