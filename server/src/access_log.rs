//! A line for each request, in the combined format followed by the seconds that it took.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

/// A moment, in HTTP's form.
pub struct Timestamp(String);

impl Timestamp {
    pub fn now() -> Self {
        Self(httpdate::fmt_http_date(SystemTime::now()))
    }

    pub fn http_date(&self) -> &str {
        &self.0
    }
}

/// The form that logs use.
impl fmt::Display for Timestamp {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [day, month, year, time] = [5..7, 8..11, 12..16, 17..25].map(|field| &self.0[field]);
        write!(out, "{day}/{month}/{year}:{time} +0000")
    }
}

/// What the log says of a request itself.
#[derive(Default)]
pub struct Summary {
    pub client: Vec<u8>,
    pub line: Vec<u8>,
    pub referrer: Vec<u8>,
    pub agent: Vec<u8>,
}

/// A field that a client chose, made safe for a log.
struct Escaped<'a>(&'a [u8]);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() { out.write_str("-") } else { self.0.escape_ascii().fmt(out) }
    }
}

pub struct AccessLog {
    file: Box<dyn Write>,
    /// Not a `BufWriter`, which each new worker would flush again.
    pending: Vec<u8>,
}

impl AccessLog {
    const BATCH: usize = 32 << 10;

    pub fn open(path: &Path) -> io::Result<Self> {
        let file: Box<dyn Write> = match path.to_str() {
            Some("-") => Box::new(io::stderr()),
            _ => Box::new(File::options().create(true).append(true).open(path)?),
        };
        Ok(Self { file, pending: Vec::new() })
    }

    pub fn add(&mut self, summary: &Summary, time: &Timestamp, status: u16, size: u64, duration: Duration) {
        let [client, line, referrer, agent] =
            [&summary.client, &summary.line, &summary.referrer, &summary.agent].map(|field| Escaped(field));
        let seconds = duration.as_secs_f64();
        _ = writeln!(
            self.pending,
            r#"{client} - - [{time}] "{line}" {status} {size} "{referrer}" "{agent}" {seconds:.3}"#
        );
        if self.pending.len() >= Self::BATCH {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        // A full disk must not stop the site.
        _ = self.file.write_all(&self.pending);
        self.pending.clear();
    }
}
