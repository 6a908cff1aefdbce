//! Files that are sent as they are, with validators and ranges.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::Path;

use crate::exchange::{Answer, Content, decimal};
use crate::http::RequestHead;

/// Up to this size a file goes out in one write with its headers.
const MAX_COPIED: u64 = 16 << 10;

/// How PHP source and repos start, whatever they are named.
const SECRET_STARTS: [&[u8]; 3] = [b"<?php", b"#!/usr/bin/env php", b"SQLite format 3\0"];

/// The response to a request for a file. `name` decides the type, and `path` the content.
pub fn answer(request: &RequestHead<'_>, name: &Path, path: &Path) -> Answer {
    if !matches!(request.method, "GET" | "HEAD") {
        return Answer::bare(405).with("Allow", "GET, HEAD");
    }
    open(request, name, path).unwrap_or_else(|error| match error.kind() {
        io::ErrorKind::NotFound => Answer::bare(404),
        io::ErrorKind::PermissionDenied => Answer::bare(403),
        _ => Answer::bare(503),
    })
}

fn open(request: &RequestHead<'_>, name: &Path, path: &Path) -> io::Result<Answer> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let size = metadata.len();
    let mut start = vec![0; if size <= MAX_COPIED { size as usize } else { 32 }];
    file.read_exact_at(&mut start, 0)?;
    if SECRET_STARTS.iter().any(|secret| start.starts_with(secret)) {
        return Err(io::ErrorKind::NotFound.into());
    }
    let tag = format!("\"{:x}-{:x}-{size:x}\"", metadata.mtime(), metadata.mtime_nsec());
    // HTTP has no form for a time before 1970 or after 9999.
    let seconds = std::time::Duration::from_secs(metadata.mtime().clamp(0, 253_402_300_799) as u64);
    let date = httpdate::fmt_http_date(std::time::UNIX_EPOCH + seconds);
    let content = |range: Range<u64>| match size {
        ..=MAX_COPIED => Content::Bytes(start[range.start as usize..range.end as usize].into()),
        _ => Content::File(file, range),
    };
    let is_same = |validator: &[u8]| validator == tag.as_bytes() || validator == date.as_bytes();
    let range = request.header("Range").filter(|_| request.header("If-Range").is_none_or(is_same));
    let answer = match range.and_then(|range| parse_range(range, size)) {
        _ if is_cached(request, is_same) => Answer::new(304, content(0..0)),
        Some(range) if range.is_empty() => {
            return Ok(Answer::bare(416).with("Content-Range", format!("bytes */{size}")));
        }
        Some(range) => {
            let described = format!("bytes {}-{}/{size}", range.start, range.end - 1);
            Answer::new(206, content(range)).with("Content-Range", described)
        }
        None => Answer::new(200, content(0..size)).with("Accept-Ranges", "bytes"),
    };
    Ok(answer.with("Content-Type", content_type(name)).with("ETag", tag).with("Last-Modified", date))
}

fn is_cached(request: &RequestHead<'_>, is_same: impl Fn(&[u8]) -> bool) -> bool {
    let Some(tags) = request.header("If-None-Match") else {
        return request.header("If-Modified-Since").is_some_and(is_same);
    };
    let mut tags = tags.split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
    tags.any(|tag| tag == b"*" || is_same(tag.strip_prefix(b"W/").unwrap_or(tag)))
}

/// A single range, which is empty if it lies past the end. Any other form is ignored, as HTTP allows.
fn parse_range(header: &[u8], size: u64) -> Option<Range<u64>> {
    let range = header.strip_prefix(b"bytes=")?;
    let dash = memchr::memchr(b'-', range)?;
    match (&range[..dash], &range[dash + 1..]) {
        ([], count) => Some(size.saturating_sub(decimal(count)?)..size),
        (first, []) => Some(decimal(first)?..size),
        (first, last) => {
            let (first, last) = (decimal(first)?, decimal(last)?);
            (first <= last).then(|| first..last.saturating_add(1).min(size))
        }
    }
}

fn content_type(name: &Path) -> String {
    match mime_guess::from_path(name).first_raw() {
        Some(text) if text.starts_with("text/") => format!("{text}; charset=UTF-8"),
        other => other.unwrap_or("application/octet-stream").into(),
    }
}

#[cfg(test)]
mod tests {
    use super::parse_range;

    #[test]
    fn ranges_are_clipped_to_the_file() {
        for (header, expected) in [
            ("bytes=2-4", Some(2..5)),
            ("bytes=2-", Some(2..10)),
            ("bytes=-3", Some(7..10)),
            ("bytes=-30", Some(0..10)),
            ("bytes=8-18446744073709551615", Some(8..10)),
            ("bytes=10-", Some(10..10)),
            ("bytes=4-2", None),
            ("bytes=0-1,4-5", None),
            ("lines=1-2", None),
        ] {
            assert_eq!(parse_range(header.as_bytes(), 10), expected, "{header}");
        }
    }
}
