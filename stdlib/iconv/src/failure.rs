//! Whole conversions, and PHP's words for those that fail.

use howdah_ext_api::linked::{Context, Level, Result, Str, StrBuf, cat};

use howdah_iconv::{Converter, Stop};

pub(crate) const MAX_NAME_LEN: usize = 64;

pub(crate) enum Failure {
    /// With the names of the source and the target, as the message is to give them.
    Unsupported(Str, Str),
    Stopped(Stop),
    Malformed,
    TooLong,
}

pub(crate) type Outcome<T> = std::result::Result<T, Failure>;

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl Failure {
    pub(crate) fn report(self, cx: &mut Context) -> Result {
        match self {
            Self::Unsupported(from, to) => {
                cx.warn(cat!("Wrong encoding, conversion from \"", from, "\" to \"", to, "\" is not allowed"))
            }
            Self::Stopped(Stop::Illegal) => cx.report(Level::NOTICE, "Detected an illegal character in input string"),
            Self::Stopped(Stop::Incomplete) => {
                cx.report(Level::NOTICE, "Detected an incomplete multibyte character in input string")
            }
            Self::Malformed => cx.warn("Malformed string"),
            Self::TooLong => cx.warn("Buffer length exceeded"),
        }
    }
}

/// Gives nothing after reporting a failure.
pub(crate) fn reported<T>(cx: &mut Context, outcome: Outcome<T>) -> Result<Option<T>> {
    outcome.map(Some).or_else(|failure| failure.report(cx).map(|()| None))
}

/// Whether an encoding's name is short enough. If not, warns.
pub(crate) fn fits(cx: &mut Context, name: &[u8]) -> Result<bool> {
    if name.len() >= MAX_NAME_LEN {
        cx.warn(cat!("Encoding parameter exceeds the maximum allowed length of ", MAX_NAME_LEN, " characters"))?;
    }
    Ok(name.len() < MAX_NAME_LEN)
}

pub(crate) fn open(from: &[u8], to: &[u8]) -> Outcome<Converter> {
    Converter::open(from, to).ok_or_else(|| Failure::Unsupported(from.into(), to.into()))
}

/// Appends a string in another encoding, or as much of it as comes before a failure.
pub(crate) fn append(mut string: &[u8], from: &[u8], to: &[u8], out: &mut StrBuf) -> Outcome<()> {
    let (mut converter, ignores_errors) =
        (open(from, to)?, to.ends_with(b"//IGNORE") || to.ends_with(b"//IGNORE//TRANSLIT"));
    loop {
        let unread = string.len();
        match converter.convert(&mut string, out) {
            // The C library passes over most errors itself, but still reports them after each batch.
            Err(Stop::Illegal) if ignores_errors => string = &string[usize::from(string.len() == unread)..],
            outcome => break outcome?,
        }
    }
    converter.finish(out);
    Ok(())
}

pub(crate) fn convert(string: &[u8], from: &[u8], to: &[u8]) -> Outcome<Str> {
    let mut out = StrBuf::with_capacity(string.len());
    append(string, from, to, &mut out).map(|()| out.finish())
}
