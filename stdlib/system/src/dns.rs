//! DNS records, through the system's resolver.

use std::net::{Ipv4Addr, Ipv6Addr};

use howdah_ext_api::linked::*;
use howdah_stdlib_files::failure::refuse;
use howdah_stdlib_files::location::check_path;

use self::Field::{Address4, Address6, Name, Number, Prefixed, Rest, Text, Texts};
use crate::c_library::{self, Unanswered};
use crate::dns_message::{Cursor, Record, sections};

howdah_ext_api::declarations!("dns");

/// A part of a record's data.
#[derive(Clone, Copy)]
enum Field {
    Address4,
    Address6,
    /// An `A6` record's suffix, with the name that gives its prefix.
    Prefixed,
    Name,
    /// Of so many bytes.
    Number(usize),
    Text,
    /// Any number of texts, given both joined and apart.
    Texts,
    Rest,
}

struct RecordType {
    name: &'static str,
    number: u16,
    /// Its `DNS_*` constant.
    bit: i64,
    fields: &'static [(&'static str, Field)],
}

const fn known(name: &'static str, number: u16, bit: i64, fields: &'static [(&'static str, Field)]) -> RecordType {
    RecordType { name, number, bit, fields }
}

const MAIL_EXCHANGER: u16 = 15;
const ANY: u16 = 255;
const ANY_BIT: i64 = 1 << 28;

/// In the order in which they are asked for.
const TYPES: [RecordType; 13] = [
    known("A", 1, 1, &[("ip", Address4)]),
    known("HINFO", 13, 1 << 12, &[("cpu", Text), ("os", Text)]),
    known("NS", 2, 1 << 1, &[("target", Name)]),
    known("CNAME", 5, 1 << 4, &[("target", Name)]),
    known(
        "SOA",
        6,
        1 << 5,
        &[
            ("mname", Name),
            ("rname", Name),
            ("serial", Number(4)),
            ("refresh", Number(4)),
            ("retry", Number(4)),
            ("expire", Number(4)),
            ("minimum-ttl", Number(4)),
        ],
    ),
    known("PTR", 12, 1 << 11, &[("target", Name)]),
    known("MX", MAIL_EXCHANGER, 1 << 14, &[("pri", Number(2)), ("target", Name)]),
    known("TXT", 16, 1 << 15, &[("txt", Texts)]),
    known("AAAA", 28, 1 << 27, &[("ipv6", Address6)]),
    known("SRV", 33, 1 << 25, &[("pri", Number(2)), ("weight", Number(2)), ("port", Number(2)), ("target", Name)]),
    known(
        "NAPTR",
        35,
        1 << 26,
        &[
            ("order", Number(2)),
            ("pref", Number(2)),
            ("flags", Text),
            ("services", Text),
            ("regex", Text),
            ("replacement", Name),
        ],
    ),
    known("A6", 38, 1 << 24, &[("ipv6", Prefixed)]),
    known("CAA", 257, 1 << 13, &[("flags", Number(1)), ("tag", Text), ("value", Rest)]),
];

/// An IPv6 address from its last bytes.
fn address_ending(bytes: &[u8]) -> String {
    Ipv6Addr::from_bits(bytes.iter().fold(0, |address, &byte| address << 8 | u128::from(byte))).to_string()
}

fn read_field(data: &mut Cursor<'_>, (key, field): (&str, Field), facts: &mut Array) -> Option<()> {
    match field {
        Address4 => facts.set(key, Ipv4Addr::from_bits(data.number(4)? as u32).to_string().as_str()),
        Address6 => facts.set(key, address_ending(data.bytes(16)?).as_str()),
        Prefixed => {
            let prefix_bits = data.number(1)?;
            facts.set("masklen", prefix_bits);
            facts.set(key, address_ending(data.bytes(16_usize.checked_sub(prefix_bits as usize / 8)?)?).as_str());
            data.name().inspect(|name| facts.set("chain", &name[..]));
        }
        Name => facts.set(key, &data.name()?[..]),
        Number(length) => facts.set(key, data.number(length)?),
        Text => facts.set(key, data.text()?),
        Texts => {
            let texts = Vec::from_iter(std::iter::from_fn(|| data.text()).filter(|text| !text.is_empty()));
            facts.set(key, Str::concat(&texts));
            facts.set("entries", Array::from_iter(texts));
        }
        Rest => facts.set(key, data.rest),
    }
    Some(())
}

/// A record as PHP gives it, unless it is malformed or of an unknown type.
fn describe(record: &Record<'_>, is_raw: bool) -> Option<Array> {
    let (mut facts, mut data) = (Array::new(), record.data);
    facts.set("host", &record.host[..]);
    facts.set("class", "IN");
    facts.set("ttl", record.time_to_live);
    if is_raw {
        facts.set("type", i64::from(record.kind));
        facts.set("data", data.rest);
    } else {
        let kind = TYPES.iter().find(|kind| kind.number == record.kind)?;
        facts.set("type", kind.name);
        kind.fields.iter().try_for_each(|&field| read_field(&mut data, field, &mut facts))?;
    }
    Some(facts).filter(|_| !record.data.rest.is_empty())
}

/// The types that the second argument of `dns_get_record` stands for.
fn wanted_types(cx: &mut Context, wanted: i64, is_raw: bool) -> Result<Vec<u16>> {
    let all = TYPES.iter().fold(0, |all, kind| all | kind.bit);
    match wanted {
        1..=0xffff if is_raw => Ok(vec![wanted as u16]),
        _ if is_raw => Err(cx.argument_error(2, "must be between 1 and 65535 when argument #5 ($raw) is true")),
        ANY_BIT => Ok(vec![ANY]),
        _ if wanted & !all != 0 => Err(cx.argument_error(2, "must be a DNS_* constant")),
        _ => Ok(TYPES.iter().filter(|kind| wanted & kind.bit != 0).map(|kind| kind.number).collect()),
    }
}

/// Adds one type's records to the three sections, or says what went wrong.
fn gather(hostname: &[u8], kind: u16, is_raw: bool, found: &mut [Array; 3]) -> std::result::Result<(), &'static str> {
    let reply = match c_library::query(hostname, kind) {
        Ok(reply) => reply,
        Err(Unanswered::NoSuchRecord) => return Ok(()),
        Err(Unanswered::Temporarily) => return Err("A temporary server error occurred."),
        Err(Unanswered::Unrecoverably) => return Err("An unexpected server failure occurred."),
        Err(Unanswered::Otherwise) => return Err("DNS Query failed"),
    };
    let mut records = sections(&reply).ok_or("Unable to parse DNS data received")?;
    records[0].retain(|answer| kind == ANY || answer.kind == kind);
    for (list, records) in found.iter_mut().zip(records) {
        records.iter().filter_map(|record| describe(record, is_raw)).for_each(|facts| list.push(facts));
    }
    Ok(())
}

fn assign(cx: &mut Context, variable: Option<&Ref>, list: Array) -> Result {
    variable.map_or(Ok(()), |variable| cx.assign(variable, list.into()))
}

impl Functions for Natives {
    fn gethostbyaddr(cx: &mut Context, ip: &Str) -> Result<Option<Str>> {
        check_path(cx, 1, ip)?;
        let Some(address) = ip.as_utf8().and_then(|text| text.parse().ok()) else {
            return refuse(cx, "Address is not a valid IPv4 or IPv6 address");
        };
        Ok(Some(c_library::host_name(address).unwrap_or_else(|| ip.clone())))
    }

    fn dns_check_record(cx: &mut Context, hostname: &Str, kind: &Str) -> Result<bool> {
        check_path(cx, 1, hostname)?;
        if hostname.is_empty() {
            return Err(cx.argument_error(1, "must not be empty"));
        }
        let mut types = TYPES.iter().map(|kind| (kind.name, kind.number)).chain([("ANY", ANY)]);
        let Some((_, number)) = types.find(|(name, _)| *name != "HINFO" && kind.eq_ignore_ascii_case(name.as_bytes()))
        else {
            return Err(cx.argument_error(2, "must be a valid DNS record type"));
        };
        let reply = c_library::query(hostname, number).unwrap_or_default();
        Ok(sections(&reply).is_some_and(|[answers, ..]| !answers.is_empty()))
    }

    fn dns_get_record(
        cx: &mut Context,
        hostname: &Str,
        wanted: i64,
        name_servers: Option<&Ref>,
        additional_records: Option<&Ref>,
        is_raw: bool,
    ) -> Result<Option<Array>> {
        check_path(cx, 1, hostname)?;
        let mut found = <[Array; 3]>::default();
        let outcome = wanted_types(cx, wanted, is_raw)?
            .into_iter()
            .try_for_each(|kind| gather(hostname, kind, is_raw, &mut found));
        let [answers, authorities, additions] = found;
        assign(cx, name_servers, authorities)?;
        assign(cx, additional_records, additions)?;
        outcome.map_or_else(|problem| refuse(cx, problem), |()| Ok(Some(answers)))
    }

    fn dns_get_mx(cx: &mut Context, hostname: &Str, hosts: &Ref, weights: Option<&Ref>) -> Result<bool> {
        check_path(cx, 1, hostname)?;
        let mut found = <[Array; 3]>::default();
        let is_found = gather(hostname, MAIL_EXCHANGER, false, &mut found).is_ok() && !found[0].is_empty();
        let column = |key| found[0].values().filter_map(|record| record.as_array()?.get(key).cloned()).collect();
        assign(cx, Some(hosts), column("target"))?;
        assign(cx, weights, column("pri")).map(|()| is_found)
    }
}
