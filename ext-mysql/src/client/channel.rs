//! Packets over a transport: framing, buffering and compression.

use std::io::{self, Read, Write};
use std::ops::Range;

use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::transport::Transport;

/// A payload of this size continues in the next packet.
const FULL_PAYLOAD: usize = 0xff_ffff;
/// The most that any server can be set to send as one payload.
pub const LARGEST_PAYLOAD: usize = 1 << 30;
const HEADER: usize = 4;
/// What the buffers hold between commands. Most replies arrive in one read of this size.
const BUFFER: usize = 32 << 10;
const SMALLEST_WORTH_COMPRESSING: usize = 50;

#[derive(Default)]
pub struct Channel {
    pub transport: Transport,
    pub is_compressed: bool,
    input: Vec<u8>,
    unread: Range<usize>,
    output: Vec<u8>,
    sequence: u8,
    compressed_sequence: u8,
}

fn length(header: &[u8]) -> usize {
    usize::from(header[0]) | usize::from(header[1]) << 8 | usize::from(header[2]) << 16
}

fn header(length: usize, sequence: &mut u8) -> [u8; HEADER] {
    let [low, middle, high, ..] = length.to_le_bytes();
    [low, middle, high, std::mem::replace(sequence, sequence.wrapping_add(1))]
}

impl Channel {
    pub fn new(transport: Transport) -> Self {
        Self { transport, input: vec![0; BUFFER], ..Self::default() }
    }

    /// Starts the numbering of packets anew, and gives back the memory that a large exchange took.
    pub fn begin_command(&mut self) {
        (self.sequence, self.compressed_sequence) = (0, 0);
        if self.input.len() > BUFFER && self.unread.is_empty() {
            (self.input, self.unread) = (vec![0; BUFFER], 0..0);
        }
        self.output.shrink_to(BUFFER);
    }

    /// Whether bytes have arrived that no packet has been made of yet.
    pub fn has_input(&self) -> bool {
        !self.unread.is_empty()
    }

    /// Adds a payload to what the next [`Channel::send`] writes.
    pub fn queue(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let start = self.output.len();
        self.output.extend([0; HEADER]);
        write(&mut self.output);
        let size = self.output.len() - start - HEADER;
        self.output[start..][..HEADER].copy_from_slice(&header(size.min(FULL_PAYLOAD), &mut self.sequence));
        if size >= FULL_PAYLOAD {
            let rest = self.output.split_off(start + HEADER + FULL_PAYLOAD);
            for part in rest.chunks(FULL_PAYLOAD).chain(size.is_multiple_of(FULL_PAYLOAD).then_some(&[][..])) {
                self.output.extend(header(part.len(), &mut self.sequence));
                self.output.extend(part);
            }
        }
        if self.is_compressed { self.compress_from(start) } else { Ok(()) }
    }

    pub fn send(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        self.queue(write)?;
        let written = self.transport.write_all(&self.output);
        self.output.clear();
        written
    }

    fn compress_from(&mut self, start: usize) -> io::Result<()> {
        for part in self.output.split_off(start).chunks(FULL_PAYLOAD) {
            let mut encoder = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            let deflated = if part.len() < SMALLEST_WORTH_COMPRESSING {
                None
            } else {
                encoder.write_all(part)?;
                Some(encoder.finish()?).filter(|deflated| deflated.len() < part.len())
            };
            let (body, original) = deflated.as_deref().map_or((part, 0), |deflated| (deflated, part.len()));
            self.output.extend(header(body.len(), &mut self.compressed_sequence));
            self.output.extend(&original.to_le_bytes()[..3]);
            self.output.extend(body);
        }
        Ok(())
    }

    /// The next payload, which stays in the buffer that it was read into.
    pub fn receive(&mut self) -> io::Result<&[u8]> {
        let (mut size, mut part) = (0, FULL_PAYLOAD);
        while part == FULL_PAYLOAD {
            self.fill(size + HEADER)?;
            let at = self.unread.start + size;
            (part, self.sequence) = (length(&self.input[at..]), self.input[at + 3].wrapping_add(1));
            // The earlier parts, if there are any, move up over this one's header.
            self.input.copy_within(self.unread.start..at, self.unread.start + HEADER);
            self.unread.start += HEADER;
            size += part;
            if size > LARGEST_PAYLOAD {
                return Err(io::ErrorKind::InvalidData.into());
            }
            self.fill(size)?;
        }
        self.unread.start += size;
        Ok(&self.input[self.unread.start - size..self.unread.start])
    }

    #[inline]
    fn fill(&mut self, wanted: usize) -> io::Result<()> {
        while self.unread.len() < wanted {
            self.read_more(wanted)?;
        }
        Ok(())
    }

    fn read_more(&mut self, wanted: usize) -> io::Result<()> {
        if self.unread.start > 0 {
            self.input.copy_within(self.unread.clone(), 0);
            self.unread = 0..self.unread.len();
        }
        if self.input.len() < wanted {
            self.input.resize(wanted, 0);
        }
        let count = if self.is_compressed {
            self.inflate()?
        } else {
            self.transport.read(&mut self.input[self.unread.end..])?
        };
        self.unread.end += count;
        if count == 0 { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(()) }
    }

    /// Reads one compressed packet, and tells how many bytes it held.
    fn inflate(&mut self) -> io::Result<usize> {
        let mut header = [0; HEADER + 3];
        self.transport.read_exact(&mut header)?;
        self.compressed_sequence = header[3].wrapping_add(1);
        let mut body = vec![0; length(&header)];
        self.transport.read_exact(&mut body)?;
        let original = length(&header[HEADER..]);
        let room = self.unread.end..self.unread.end + if original == 0 { body.len() } else { original };
        self.input.resize(self.input.len().max(room.end), 0);
        match original {
            0 => self.input[room.clone()].copy_from_slice(&body),
            _ => ZlibDecoder::new(&body[..]).read_exact(&mut self.input[room.clone()])?,
        }
        Ok(room.len())
    }
}
