//! The stream that `openBlob` gives.

use std::cell::Cell;
use std::io::SeekFrom;

use howdah_ext_api::linked::*;
use howdah_stdlib_files::driver::{Chunk, Driver, Sought};
use howdah_stdlib_files::failure::refuse;
use howdah_stdlib_files::open::register;
use howdah_stdlib_files::status::Status;
use howdah_stdlib_files::stream::{Origin, Stream};

use crate::binding::Blob;

/// The bit of `openBlob`'s flags that allows writing.
pub const READ_WRITE: i64 = 2;

struct BlobStream {
    blob: Blob,
    position: Cell<usize>,
    is_writable: bool,
}

impl Driver for BlobStream {
    fn read(&self, _: &mut Context, size: usize) -> Result<Option<Chunk>> {
        let (start, left) = (self.position.get(), self.blob.size().saturating_sub(self.position.get()));
        let mut bytes = vec![0; size.min(left)];
        Ok(self.blob.read(start, &mut bytes).then(|| {
            self.position.set(start + bytes.len());
            Chunk { bytes: Str::new(&bytes), is_last: size >= left }
        }))
    }

    fn write(&self, cx: &mut Context, bytes: &[u8]) -> Result<Option<usize>> {
        let (start, end) = (self.position.get(), self.position.get() + bytes.len());
        if !self.is_writable {
            return refuse(cx, "Can't write to blob stream: is open as read only");
        }
        if end > self.blob.size() {
            return refuse(cx, "It is not possible to increase the size of a BLOB");
        }
        Ok(self.blob.write(start, bytes).then(|| self.position.replace(end)).map(|_| bytes.len()))
    }

    fn seek(&self, _: &mut Context, target: SeekFrom) -> Result<Sought> {
        let size = self.blob.size() as u64;
        let position = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => (self.position.get() as u64).checked_add_signed(offset),
            SeekFrom::End(offset) => size.checked_add_signed(offset),
        };
        let position = position.filter(|&position| position <= size).inspect(|&at| self.position.set(at as usize));
        Ok(position.map_or(Sought::Failed, Sought::At))
    }

    fn status(&self, _: &mut Context) -> Result<Option<Status>> {
        Ok(Some(Status { size: self.blob.size() as i64, ..Status::default() }))
    }
}

/// A stream resource whose metadata names it `type_name`.
pub fn resource(cx: &mut Context, blob: Blob, is_writable: bool, type_name: &'static str) -> Value {
    let (driver, mode) =
        (BlobStream { blob, position: Cell::new(0), is_writable }, if is_writable { "r+b" } else { "rb" });
    register(cx, Stream::driven(driver, Origin::Other(type_name), mode.as_bytes())).into()
}
