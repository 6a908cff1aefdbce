//! The URL Standard's validation errors for domains and IP addresses.

use idna::AsciiDenyList;

use crate::validation::{Report, Step};

fn is_forbidden_in_host(character: char) -> bool {
    "\0\t\n\r #/:<>?@[\\]^|".contains(character)
}

/// Checks the host that takes up `text` as far as `end`.
pub(crate) fn validate_host(report: &mut Report, text: &str, end: usize, is_special: bool) -> Step {
    let host = &text[..end];
    if let Some(inner) = host.strip_prefix('[') {
        return match inner.strip_suffix(']') {
            Some(address) => ipv6(address).map_or_else(|(kind, left)| report.fail(kind, &text[end - 1 - left..]), Some),
            None => report.fail("Ipv6Unclosed", &text[host.floor_char_boundary(end - 1)..]),
        };
    }
    if !is_special {
        return host.find(is_forbidden_in_host).map_or(Some(()), |at| report.fail("HostInvalidCodePoint", &text[at..]));
    }
    let decoded: Vec<u8> = percent_encoding::percent_decode_str(host).collect();
    let domain = idna::domain_to_ascii_cow(&decoded, AsciiDenyList::EMPTY).ok()?;
    if let Some(at) =
        domain.find(|character: char| is_forbidden_in_host(character) || character.is_control() || character == '%')
    {
        return report.fail("DomainInvalidCodePoint", &domain[at..]);
    }
    let address = domain.strip_suffix('.').unwrap_or(&domain);
    let last = address.rsplit('.').next().unwrap_or_default();
    if ipv4_number(last).is_some() || !last.is_empty() && last.bytes().all(|byte| byte.is_ascii_digit()) {
        ipv4(report, address, &text[end..])?;
        if address.len() < domain.len() {
            report.note("Ipv4EmptyPart", "");
        }
    }
    Some(())
}

/// A part of an IPv4 address, and whether it is decimal.
fn ipv4_number(part: &str) -> Option<(u64, bool)> {
    let (digits, radix) = match part.as_bytes() {
        [] => return None,
        [b'0', b'x', ..] => (&part[2..], 16),
        [b'0', _, ..] => (&part[1..], 8),
        _ => (part, 10),
    };
    let append = |number: u64, digit: char| {
        Some(number.saturating_mul(radix.into()).saturating_add(digit.to_digit(radix)?.into()))
    };
    Some((digits.chars().try_fold(0, append)?, radix == 10))
}

fn ipv4(report: &mut Report, address: &str, following: &str) -> Step {
    let starts: Vec<usize> = [0].into_iter().chain(address.match_indices('.').map(|(dot, _)| dot + 1)).collect();
    if let Some(&start) = starts.get(4) {
        return report.fail("Ipv4TooManyParts", &address[start..]);
    }
    for (index, (part, &start)) in address.split('.').zip(&starts).enumerate() {
        let Some((number, is_decimal)) = ipv4_number(part) else {
            return report.fail("Ipv4NonNumericPart", &address[start..]);
        };
        if !is_decimal {
            report.note("Ipv4NonDecimalPart", following);
        }
        // The last part fills the bytes that are left.
        let bytes = if index + 1 == starts.len() { 4 - index } else { 1 };
        if number >> (8 * bytes) > 0 {
            return report.fail("Ipv4OutOfRangePart", &address[start..]);
        }
        if number > 255 {
            report.note("Ipv4OutOfRangePart", &address[start..]);
        }
    }
    Some(())
}

/// A fatal error, and how many bytes of the address are left where it is.
type Fault = (&'static str, usize);

fn ipv6(address: &str) -> Result<(), Fault> {
    let (mut rest, mut pieces, mut is_compressed) = (address.as_bytes(), 0, false);
    if let [b':', after @ ..] = rest {
        rest = after.strip_prefix(b":").ok_or(("Ipv6InvalidCompression", after.len()))?;
        (pieces, is_compressed) = (1, true);
    }
    while !rest.is_empty() {
        let digits = rest.iter().take(4).take_while(|byte| byte.is_ascii_hexdigit()).count();
        rest = match &rest[digits..] {
            _ if pieces == 8 => return Err(("Ipv6TooManyPieces", rest.len())),
            [b':', ..] if digits == 0 && is_compressed => return Err(("Ipv6MultipleCompression", rest.len())),
            [b':', after @ ..] if digits == 0 => {
                is_compressed = true;
                after
            }
            [b'.', ..] if digits == 0 => return Err(("Ipv4InIpv6InvalidCodePoint", rest.len())),
            [b'.', ..] if pieces > 6 => return Err(("Ipv4InIpv6TooManyPieces", rest.len())),
            [b'.', ..] => {
                pieces += 1;
                embedded_ipv4(rest).map(|()| &[])?
            }
            [b':'] => return Err(("Ipv6InvalidCodePoint", 0)),
            [b':', after @ ..] | after @ [] => after,
            after => return Err(("Ipv6InvalidCodePoint", after.len())),
        };
        pieces += 1;
    }
    if is_compressed || pieces == 8 { Ok(()) } else { Err(("Ipv6TooFewPieces", 0)) }
}

fn embedded_ipv4(mut rest: &[u8]) -> Result<(), Fault> {
    let (mut dots, mut number) = (0, None);
    while let [byte, after @ ..] = rest {
        match (byte, number) {
            (b'.', Some(_)) if dots < 3 => (dots, number) = (dots + 1, None),
            (b'0'..=b'9', None | Some(1..)) => number = Some(number.unwrap_or(0) * 10 + u32::from(byte - b'0')),
            _ => return Err(("Ipv4InIpv6InvalidCodePoint", rest.len())),
        }
        if number > Some(255) {
            return Err(("Ipv4InIpv6OutOfRangePart", rest.len()));
        }
        rest = after;
    }
    match (dots, number) {
        (_, None) => Err(("Ipv4InIpv6InvalidCodePoint", 0)),
        (3, _) => Ok(()),
        _ => Err(("Ipv4InIpv6TooFewParts", 0)),
    }
}
