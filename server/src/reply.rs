//! What a worker sends to the front: frames on a stream of its own.

bitflags::bitflags! {
    #[derive(Clone, Copy, Default)]
    pub struct Flags: u16 {
        /// The worker has started, and takes jobs. The frame belongs to none.
        const READY = 1;
        /// The response is complete.
        const LAST = 2;
        /// A router script leaves the request to the front.
        const DECLINED = 4;
        /// The script has asked for the connection to be closed.
        const CLOSES = 8;
        /// The headers include a date.
        const DATED = 16;
    }
}

/// A response's status and headers.
#[derive(Clone, Copy, Default)]
pub struct Head<'a> {
    /// Zero in every frame of a job but its first.
    pub status: u16,
    /// The reason phrase and then each header, all ending in CRLF. None of them frames the body.
    pub text: &'a [u8],
    /// The size of the whole body, if it is known.
    pub length: Option<u64>,
    pub flags: Flags,
}

/// A part of a job's response.
#[derive(Default)]
pub struct Frame<'a> {
    pub job: u64,
    pub head: Head<'a>,
    pub body: &'a [u8],
}

const UNKNOWN_LENGTH: u64 = u64::MAX;

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

impl<'a> Frame<'a> {
    pub fn encode(&self, out: &mut Vec<u8>) {
        let Head { status, text, length, flags } = self.head;
        out.extend(self.job.to_ne_bytes());
        out.extend(length.unwrap_or(UNKNOWN_LENGTH).to_ne_bytes());
        out.extend(status.to_ne_bytes());
        out.extend(flags.bits().to_ne_bytes());
        out.extend(text.len().to_ne_bytes());
        out.extend(self.body.len().to_ne_bytes());
        out.extend_from_slice(text);
        out.extend_from_slice(self.body);
    }

    /// Takes a frame off the start of `input`, if it is all there.
    pub fn decode(input: &mut &'a [u8]) -> Option<Self> {
        let mut rest = *input;
        let job = u64::from_ne_bytes(take(&mut rest)?);
        let length = Some(u64::from_ne_bytes(take(&mut rest)?)).filter(|&length| length != UNKNOWN_LENGTH);
        let status = u16::from_ne_bytes(take(&mut rest)?);
        let flags = Flags::from_bits_truncate(u16::from_ne_bytes(take(&mut rest)?));
        let sizes = (usize::from_ne_bytes(take(&mut rest)?), usize::from_ne_bytes(take(&mut rest)?));
        let (text, body) = (rest.split_off(..sizes.0)?, rest.split_off(..sizes.1)?);
        *input = rest;
        Some(Self { job, head: Head { status, text, length, flags }, body })
    }
}

/// The usual phrase for a status.
pub fn reason(status: u16) -> &'static str {
    http::StatusCode::from_u16(status).ok().and_then(|code| code.canonical_reason()).unwrap_or("Unknown Status Code")
}
