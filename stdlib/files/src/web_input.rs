//! What a web request offers to `php://input` and `getenv`.

use std::cell::Cell;
use std::io::{Cursor, Seek, SeekFrom};
use std::rc::Rc;

use howdah_ext_api::linked::{Context, Result, Str};

use crate::driver::{Chunk, Driver, Sought};

/// A web request.
pub trait WebInput {
    fn body(&self) -> &[u8];

    /// One of its CGI variables.
    fn variable(&self, name: &[u8]) -> Option<&[u8]>;
}

/// The request that is being answered: `cx.request_state::<CurrentInput>()`.
#[derive(Default)]
pub struct CurrentInput(pub Option<Rc<dyn WebInput>>);

/// Reads a body where it lies, however large it is.
pub(crate) struct BodyReader {
    input: Rc<dyn WebInput>,
    position: Cell<usize>,
}

impl BodyReader {
    pub fn new(input: Rc<dyn WebInput>) -> Self {
        Self { input, position: Cell::new(0) }
    }
}

impl Driver for BodyReader {
    fn read(&self, _: &mut Context, size: usize) -> Result<Option<Chunk>> {
        let rest = &self.input.body()[self.position.get()..];
        let bytes = &rest[..size.min(rest.len())];
        self.position.update(|position| position + bytes.len());
        Ok(Some(Chunk { bytes: Str::new(bytes), is_last: bytes.is_empty() }))
    }

    fn seek(&self, _: &mut Context, target: SeekFrom) -> Result<Sought> {
        let mut cursor = Cursor::new(self.input.body());
        cursor.set_position(self.position.get() as u64);
        let position = cursor.seek(target).ok().filter(|&position| position <= self.input.body().len() as u64);
        Ok(position.inspect(|&position| self.position.set(position as usize)).map_or(Sought::Failed, Sought::At))
    }
}
