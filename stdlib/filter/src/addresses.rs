//! Validating domains, URLs, and e-mail, IP and MAC addresses.

use std::net::{IpAddr, Ipv6Addr};

use howdah_ext_api::linked::*;

use crate::options::{Options, flag};
use crate::sanitize::is_url_byte;

const PRIVATE: &[(&str, u32)] = &[("10.0.0.0", 8), ("172.16.0.0", 12), ("192.168.0.0", 16), ("fc00::", 7)];
const RESERVED: &[(&str, u32)] = &[
    ("0.0.0.0", 8),
    ("127.0.0.0", 8),
    ("169.254.0.0", 16),
    ("240.0.0.0", 4),
    ("::", 127),
    ("::ffff:0:0", 96),
    ("fe80::", 10),
];
/// The other blocks that RFC 6890 does not call global.
const SPECIAL: &[(&str, u32)] = &[
    ("100.64.0.0", 10),
    ("192.0.0.0", 24),
    ("192.0.2.0", 24),
    ("198.18.0.0", 15),
    ("198.51.100.0", 24),
    ("203.0.113.0", 24),
    ("100::", 64),
    ("2001::", 23),
    ("2001:db8::", 32),
    ("2002::", 16),
];

fn parse_ip(text: &[u8]) -> Option<IpAddr> {
    str::from_utf8(text).ok()?.parse().ok()
}

fn is_within(address: IpAddr, blocks: &[(&str, u32)]) -> bool {
    blocks.iter().any(|&(start, prefix)| match (address, start.parse()) {
        (IpAddr::V4(address), Ok(IpAddr::V4(start))) => (address.to_bits() ^ start.to_bits()).leading_zeros() >= prefix,
        (IpAddr::V6(address), Ok(IpAddr::V6(start))) => (address.to_bits() ^ start.to_bits()).leading_zeros() >= prefix,
        _ => false,
    })
}

pub fn is_ip(text: &[u8], options: &Options) -> bool {
    let Some(address) = parse_ip(text) else { return false };
    let is_excluded = |flags, blocks| options.has(flags | flag::GLOBAL_RANGE) && is_within(address, blocks);
    (options.has(if address.is_ipv4() { flag::IPV4 } else { flag::IPV6 }) || !options.has(flag::IPV4 | flag::IPV6))
        && !(is_excluded(flag::NO_PRIVATE_RANGE, PRIVATE)
            || is_excluded(flag::NO_RESERVED_RANGE, RESERVED)
            || is_excluded(0, SPECIAL))
}

pub fn is_mac(text: &[u8], expected_separator: Option<u8>) -> bool {
    let (separator, width) = match text {
        [_, _, _, _, b'.', ..] if text.len() == 14 => (b'.', 4),
        [_, _, separator @ (b'-' | b':'), ..] if text.len() == 17 => (*separator, 2),
        _ => return false,
    };
    expected_separator.is_none_or(|expected| expected == separator)
        && text
            .split(|&byte| byte == separator)
            .all(|group| group.len() == width && group.iter().all(u8::is_ascii_hexdigit))
}

fn labels(name: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    name.split(|&byte| byte == b'.')
}

fn is_host_label(label: &[u8]) -> bool {
    (1..=63).contains(&label.len())
        && label.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'-')
        && !label.starts_with(b"-")
        && !label.ends_with(b"-")
}

pub fn is_domain(name: &[u8]) -> bool {
    let relative = name.strip_suffix(b".").unwrap_or(name);
    name.is_empty() || (relative.len() <= 253 && labels(relative).all(|label| (1..=63).contains(&label.len())))
}

pub fn is_hostname(name: &[u8]) -> bool {
    is_domain(name) && labels(name.strip_suffix(b".").unwrap_or(name)).all(is_host_label)
}

fn bracketed(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"[")?.strip_suffix(b"]")
}

fn is_ipv6(text: &[u8]) -> bool {
    str::from_utf8(text).is_ok_and(|text| text.parse::<Ipv6Addr>().is_ok())
}

fn is_user_info(text: &[u8]) -> bool {
    text.iter().enumerate().all(|(index, byte)| match byte {
        b'%' => text.get(index + 1..index + 3).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit)),
        _ => byte.is_ascii_alphanumeric() || b"-._~!$&'()*+,;=:".contains(byte),
    })
}

pub fn is_url(cx: &mut Context, text: &Str, options: &Options) -> Result<bool> {
    let parts = cx.call_function("parse_url", &[text.into()])?;
    let part = |name: &str| parts.as_array()?.get(name)?.as_str();
    let Some(scheme) = part("scheme") else { return Ok(false) };
    let is_web = scheme.eq_ignore_ascii_case(b"http") || scheme.eq_ignore_ascii_case(b"https");
    let has_good_host = match part("host") {
        Some(host) => !is_web || bracketed(host).is_some_and(is_ipv6) || is_hostname(host),
        None => matches!(scheme.as_bytes(), b"mailto" | b"news" | b"file"),
    };
    Ok(has_good_host
        && text.iter().all(|&byte| is_url_byte(byte))
        && [part("user"), part("pass")].into_iter().flatten().all(|text| is_user_info(text))
        && (part("path").is_some() || !options.has(flag::PATH_REQUIRED))
        && (part("query").is_some() || !options.has(flag::QUERY_REQUIRED)))
}

/// Skips an atom or a quoted string.
fn after_word(text: &str, allows_unicode: bool) -> Option<&str> {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || (allows_unicode && c.is_alphanumeric());
    let Some(quoted) = text.strip_prefix('"') else {
        let rest = text.trim_start_matches(|c| is_letter(c) || "!#$%&'*+-/=?^_`{|}~".contains(c));
        return (rest.len() < text.len()).then_some(rest);
    };
    let mut characters = quoted.chars();
    loop {
        match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => characters.next().filter(char::is_ascii)?,
            '\0' | '\t' | '\n' | '\r' | ' ' => return None,
            c => Some(c).filter(|&c| c.is_ascii() || is_letter(c))?,
        };
    }
}

fn is_mail_domain(domain: &[u8]) -> bool {
    match bracketed(domain) {
        Some(literal) if literal.get(..5).is_some_and(|tag| tag.eq_ignore_ascii_case(b"IPv6:")) => {
            is_ipv6(&literal[5..])
        }
        Some(literal) => parse_ip(literal).is_some_and(|address| address.is_ipv4()),
        None => {
            let top = labels(domain).next_back().unwrap_or_default();
            top.len() < domain.len()
                && top.first().is_some_and(u8::is_ascii_alphabetic)
                && labels(domain).all(is_host_label)
        }
    }
}

pub fn is_email(text: &[u8], options: &Options) -> bool {
    let Some(text) = str::from_utf8(text).ok().filter(|text| text.len() <= 254) else { return false };
    let mut rest = text;
    while let Some(tail) = after_word(rest, options.has(flag::EMAIL_UNICODE)) {
        match tail.strip_prefix('.') {
            Some(next) => rest = next,
            None => {
                return text.len() - tail.len() <= 64
                    && tail.strip_prefix('@').is_some_and(|domain| is_mail_domain(domain.as_bytes()));
            }
        }
    }
    false
}
