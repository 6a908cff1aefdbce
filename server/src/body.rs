//! A request's body while it arrives.

use std::fs::File;
use std::io::Write;

use crate::exchange::Refusal;
use crate::log;

/// A larger body goes to a temporary file.
pub const MAX_IN_MEMORY: usize = 16 << 10;

#[derive(Default)]
pub struct Body {
    pub memory: Vec<u8>,
    pub file: Option<File>,
    pub length: u64,
}

impl Body {
    pub fn append(&mut self, bytes: &[u8], limit: u64) -> Result<(), Refusal> {
        self.length += bytes.len() as u64;
        if self.length > limit {
            return Err(Refusal::BODY_TOO_LARGE);
        }
        if self.length <= MAX_IN_MEMORY as u64 {
            self.memory.extend_from_slice(bytes);
            return Ok(());
        }
        self.append_to_file(bytes).map_err(|error| {
            log(format_args!("cannot store a request's body: {error}"));
            Refusal::UNAVAILABLE
        })
    }

    fn append_to_file(&mut self, bytes: &[u8]) -> std::io::Result<()> {
        let mut file = self.file.take().map_or_else(tempfile::tempfile, Ok)?;
        file.write_all(&std::mem::take(&mut self.memory))?;
        self.file.insert(file).write_all(bytes)
    }
}
