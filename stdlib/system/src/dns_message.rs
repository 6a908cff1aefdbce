//! Reading a DNS reply, as RFC 1035 lays it out. Anything malformed gives `None`.

/// The most labels and pointers in a name that is no loop.
const MAX_NAME_STEPS: usize = 256;

/// A part of a message, which names in it may point out of.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    message: &'a [u8],
    pub rest: &'a [u8],
}

pub struct Record<'a> {
    pub host: Vec<u8>,
    pub kind: u16,
    pub time_to_live: i64,
    pub data: Cursor<'a>,
}

fn push_label(name: &mut Vec<u8>, label: &[u8]) {
    if !name.is_empty() {
        name.push(b'.');
    }
    for &byte in label {
        match byte {
            b'"' | b'.' | b';' | b'\\' | b'(' | b')' | b'@' | b'$' => name.extend([b'\\', byte]),
            b'!'..=b'~' => name.push(byte),
            _ => name.extend(format!("\\{byte:03}").bytes()),
        }
    }
}

impl<'a> Cursor<'a> {
    pub fn bytes(&mut self, length: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..length)
    }

    pub fn number(&mut self, length: usize) -> Option<i64> {
        Some(self.bytes(length)?.iter().fold(0, |number, &byte| number << 8 | i64::from(byte)))
    }

    /// Bytes that follow their count.
    pub fn text(&mut self) -> Option<&'a [u8]> {
        let length = self.number(1)?;
        self.bytes(length as usize)
    }

    pub fn name(&mut self) -> Option<Vec<u8>> {
        let (mut name, mut elsewhere) = (Vec::new(), None);
        for _ in 0..MAX_NAME_STEPS {
            let cursor = elsewhere.as_mut().unwrap_or(&mut *self);
            match cursor.rest.first()? {
                0 => return cursor.bytes(1).map(|_| name),
                1..64 => push_label(&mut name, cursor.text()?),
                0xc0.. => {
                    let offset = cursor.number(2)? & 0x3fff;
                    elsewhere = Some(Self { rest: self.message.get(offset as usize..)?, ..*self });
                }
                _ => break,
            }
        }
        None
    }

    fn record(&mut self) -> Option<Record<'a>> {
        let (host, kind, _class, time_to_live) = (self.name()?, self.number(2)?, self.number(2)?, self.number(4)?);
        let length = self.number(2)?;
        Some(Record {
            host,
            kind: kind as u16,
            time_to_live,
            data: Self { rest: self.bytes(length as usize)?, ..*self },
        })
    }
}

/// The answers, the authorities and the additional records.
pub fn sections(message: &[u8]) -> Option<[Vec<Record<'_>>; 3]> {
    let mut cursor = Cursor { message, rest: message.get(4..)? };
    let (questions, answers, authorities, additions) =
        (cursor.number(2)?, cursor.number(2)?, cursor.number(2)?, cursor.number(2)?);
    for _ in 0..questions {
        cursor.name().and_then(|_| cursor.bytes(4))?;
    }
    let mut section = |count| (0..count).map(|_| cursor.record()).collect::<Option<_>>();
    Some([section(answers)?, section(authorities)?, section(additions)?])
}

#[cfg(test)]
mod tests {
    use super::sections;

    const HEADER_AND_QUESTION: &[u8] = b"\0\x01\x81\x80\0\x01\0\x01\0\0\0\0\x01a\x04test\0\0\x05\0\x01";

    fn alias_in(data: &[u8]) -> Option<String> {
        let message = [HEADER_AND_QUESTION, b"\xc0\x0c\0\x05\0\x01\0\0\0\x3c\0", &[data.len() as u8], data].concat();
        let [mut answers, ..] = sections(&message)?;
        assert_eq!((&answers[0].host[..], answers[0].kind, answers[0].time_to_live), (&b"a.test"[..], 5, 60));
        String::from_utf8(answers[0].data.name()?).ok()
    }

    #[test]
    fn names_are_expanded_and_checked() {
        let cases: [(&[u8], Option<&str>); 6] = [
            (b"\x01b\xc0\x0e", Some("b.test")),
            (b"\x03b.\x01\0", Some(r"b\.\001")),
            (b"\0", Some("")),
            (b"\x05b", None),
            (b"\xc0\xff", None),
            (b"\x01b\xc0\x24", None),
        ];
        for (data, expected) in cases {
            assert_eq!(alias_in(data).as_deref(), expected, "{data:?}");
        }
    }
}
