//! Finding the end of a request's body, by its length or by its chunks.

use crate::exchange::Refusal;

/// The most that chunk extensions and trailers may take together. Both are dropped.
const MAX_ANNOTATIONS: usize = 16 << 10;

#[derive(Clone, Copy)]
enum State {
    /// With the bytes that are still to come.
    Whole(u64),
    Size,
    Chunk(u64),
    ChunkEnd,
    Trailers,
}

pub struct BodyReader {
    state: State,
    annotations: usize,
}

impl BodyReader {
    pub fn of_length(length: u64) -> Self {
        Self { state: State::Whole(length), annotations: 0 }
    }

    pub fn chunked() -> Self {
        Self { state: State::Size, annotations: 0 }
    }

    /// Takes what it can off the start of `input`, and says whether the body is complete.
    pub fn read(
        &mut self,
        input: &mut &[u8],
        mut store: impl FnMut(&[u8]) -> Result<(), Refusal>,
    ) -> Result<bool, Refusal> {
        loop {
            match &mut self.state {
                State::Whole(0) => return Ok(true),
                State::Chunk(0) => self.state = State::ChunkEnd,
                _ if input.is_empty() => return Ok(false),
                State::Whole(left) | State::Chunk(left) => {
                    let (data, rest) = input.split_at((*left).min(input.len() as u64) as usize);
                    (*left, *input) = (*left - data.len() as u64, rest);
                    store(data)?;
                }
                State::Size | State::ChunkEnd | State::Trailers => match take_line(input)? {
                    Some(line) => self.state = self.after_line(line)?,
                    None => return Ok(false),
                },
            }
        }
    }

    fn after_line(&mut self, line: &[u8]) -> Result<State, Refusal> {
        match (self.state, line) {
            (State::ChunkEnd, []) => Ok(State::Size),
            (State::Trailers, []) => Ok(State::Whole(0)),
            (State::Trailers, _) => self.drop_annotation(line).map(|()| State::Trailers),
            (State::Size, _) => {
                let (digits, extension) =
                    line.split_at(line.iter().take_while(|byte| byte.is_ascii_hexdigit()).count());
                let is_formed = digits.len() <= 16 && matches!(extension.trim_ascii_start(), [] | [b';', ..]);
                let size = str::from_utf8(digits).ok().and_then(|digits| u64::from_str_radix(digits, 16).ok());
                let size = size.filter(|_| is_formed).ok_or(Refusal::MALFORMED)?;
                self.drop_annotation(extension).map(|()| if size == 0 { State::Trailers } else { State::Chunk(size) })
            }
            _ => Err(Refusal::MALFORMED),
        }
    }

    fn drop_annotation(&mut self, text: &[u8]) -> Result<(), Refusal> {
        self.annotations += text.len();
        if self.annotations > MAX_ANNOTATIONS { Err(Refusal::HEAD_TOO_LARGE) } else { Ok(()) }
    }
}

/// Only CRLF ends a line: a bare CR or LF is where proxies disagree.
fn take_line<'a>(input: &mut &'a [u8]) -> Result<Option<&'a [u8]>, Refusal> {
    let end = memchr::memchr2(b'\r', b'\n', input).unwrap_or(input.len());
    let (line, rest) = input.split_at(end);
    match rest {
        _ if end > MAX_ANNOTATIONS => Err(Refusal::HEAD_TOO_LARGE),
        [] | [b'\r'] => Ok(None),
        [b'\r', b'\n', rest @ ..] => {
            *input = rest;
            Ok(Some(line))
        }
        _ => Err(Refusal::MALFORMED),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The outcome is the same however the text is cut into pieces.
    #[track_caller]
    fn check(text: &str, expected: Result<Option<&str>, Refusal>) {
        for piece in 1..=text.len() {
            let (mut reader, mut body, mut unread) = (BodyReader::chunked(), Vec::new(), Vec::new());
            let mut steps = text.as_bytes().chunks(piece).map(|bytes| {
                unread.extend_from_slice(bytes);
                let mut input = &unread[..];
                let outcome = reader.read(&mut input, |data| {
                    body.extend_from_slice(data);
                    Ok(())
                });
                unread = input.to_vec();
                outcome
            });
            let outcome = steps.find(|step| *step != Ok(false)).transpose();
            assert_eq!(outcome.map(|end| end.map(|_| str::from_utf8(&body).unwrap())), expected, "{text:?} by {piece}");
        }
    }

    #[test]
    fn chunks_are_joined() {
        check("2\r\nab\r\nA;x=y\r\n0123456789\r\n0\r\nTrailer: 1\r\n\r\n", Ok(Some("ab0123456789")));
        check("2\r\nab\r\n0\r\n", Ok(None));
    }

    #[test]
    fn doubtful_framing_is_refused() {
        for text in ["2\nab\n", "2\r\nabc\r\n", "+2\r\n", "0x2\r\n", "\r\n", "2;a\rb\r\n", "00000000000000002\r\n"] {
            check(text, Err(Refusal::MALFORMED));
        }
    }
}
