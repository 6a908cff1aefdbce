//! `curl_getinfo`.

use curl_sys::{self as sys, CURLINFO};
use howdah_ext_api::loadable::{Array, Context, Object, Result, Value};

use crate::handle::{Handle, handle};
use crate::libcurl::Info;

howdah_ext_api::declarations!("info");

// A question's number is the type of its answer plus an index.
const TEXT: CURLINFO = sys::CURLINFO_STRING;
const LONG: CURLINFO = sys::CURLINFO_LONG;
const FLOAT: CURLINFO = sys::CURLINFO_DOUBLE;
const LIST: CURLINFO = sys::CURLINFO_SLIST;
const LARGE: CURLINFO = 0x60_0000;
const HEADER_OUT: CURLINFO = 2;

/// What is returned when no option is given.
const SUMMARY: &[(&str, CURLINFO)] = &[
    ("url", TEXT + 1),
    ("content_type", TEXT + 18),
    ("http_code", LONG + 2),
    ("header_size", LONG + 11),
    ("request_size", LONG + 12),
    ("filetime", LONG + 14),
    ("ssl_verify_result", LONG + 13),
    ("redirect_count", LONG + 20),
    ("total_time", FLOAT + 3),
    ("namelookup_time", FLOAT + 4),
    ("connect_time", FLOAT + 5),
    ("pretransfer_time", FLOAT + 6),
    ("size_upload", FLOAT + 7),
    ("size_download", FLOAT + 8),
    ("speed_download", FLOAT + 9),
    ("speed_upload", FLOAT + 10),
    ("download_content_length", FLOAT + 15),
    ("upload_content_length", FLOAT + 16),
    ("starttransfer_time", FLOAT + 17),
    ("redirect_time", FLOAT + 19),
    ("redirect_url", TEXT + 31),
    ("primary_ip", TEXT + 32),
    ("certinfo", LIST + 34),
    ("primary_port", LONG + 40),
    ("local_ip", TEXT + 41),
    ("local_port", LONG + 42),
    ("http_version", LONG + 46),
    ("protocol", LONG + 48),
    ("ssl_verifyresult", LONG + 47),
    ("scheme", TEXT + 49),
    ("appconnect_time_us", LARGE + 56),
    ("connect_time_us", LARGE + 52),
    ("namelookup_time_us", LARGE + 51),
    ("pretransfer_time_us", LARGE + 53),
    ("redirect_time_us", LARGE + 55),
    ("starttransfer_time_us", LARGE + 54),
    ("total_time_us", LARGE + 50),
    ("request_header", HEADER_OUT),
    ("effective_method", TEXT + 58),
    ("capath", TEXT + 62),
    ("cainfo", TEXT + 61),
];

impl Functions for Natives {
    fn curl_getinfo(_: &mut Context, object: &Object, option: Option<i64>) -> Result<Value> {
        let handle = handle(object).borrow();
        let Some(option) = option else { return Ok(summary(&handle).into()) };
        Ok(option.try_into().ok().and_then(|question| answer(&handle, question)).unwrap_or(Value::FALSE))
    }
}

fn summary(handle: &Handle) -> Array {
    let mut summary = Array::new();
    for &(name, question) in SUMMARY {
        match (answer(handle, question), question) {
            (Some(answer), _) => summary.set(name, answer),
            (None, HEADER_OUT) => {}
            (None, sys::CURLINFO_CONTENT_TYPE) => summary.set(name, Value::NULL),
            (None, _) => summary.set(name, ""),
        }
    }
    summary
}

fn answer(handle: &Handle, question: CURLINFO) -> Option<Value> {
    match question {
        HEADER_OUT => handle.request_header.as_ref().map(Value::from),
        sys::CURLINFO_PRIVATE => handle.options.private.clone(),
        _ => Some(match handle.easy.info(question)? {
            Info::Integer(number) => number.into(),
            Info::Float(number) => number.into(),
            Info::Text(text) => text?.into(),
            Info::List(items) => Array::from_iter(items).into(),
            Info::Certificates(chain) => chain.iter().map(|lines| certificate(lines)).collect::<Array>().into(),
        }),
    }
}

fn certificate(lines: &[Vec<u8>]) -> Array {
    let mut fields = Array::new();
    for line in lines {
        if let Some(colon) = line.iter().position(|&byte| byte == b':') {
            fields.set(&line[..colon], &line[colon + 1..]);
        }
    }
    fields
}
