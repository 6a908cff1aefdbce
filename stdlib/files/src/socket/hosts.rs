//! Internet addresses and the names of hosts, services and protocols.

use std::net::{IpAddr, Ipv4Addr, ToSocketAddrs};

use howdah_ext_api::linked::*;

use crate::failure::refuse;
use crate::location::check_path;

howdah_ext_api::declarations!("socket/hosts");

const SERVICES: &str = "/etc/services";
const PROTOCOLS: &str = "/etc/protocols";
const LONGEST_NAME: usize = 255;

fn text(address: impl Into<IpAddr>) -> Str {
    address.into().to_string().as_str().into()
}

/// The entries of a table such as `/etc/services`: each one's name, its second column, and its aliases.
fn entries(table: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(table).unwrap_or_default();
    let rows = text.lines().map(|line| {
        line.split('#').next().unwrap_or_default().split_whitespace().map(String::from).collect::<Vec<_>>()
    });
    rows.filter(|row| row.len() > 1).collect()
}

/// The number in the first entry that has this name, and whose second column ends in `suffix`.
fn number_of(table: &str, name: &[u8], suffix: &[u8]) -> Option<i64> {
    entries(table).iter().find_map(|row| {
        let number = str::from_utf8(row[1].as_bytes().strip_suffix(suffix)?).ok()?.parse().ok()?;
        row[..1].iter().chain(&row[2..]).any(|known| known.as_bytes() == name).then_some(number)
    })
}

fn name_of(table: &str, column: &[u8]) -> Option<Str> {
    entries(table).iter().find(|row| row[1].as_bytes() == column).map(|row| row[0].as_str().into())
}

/// A host's IPv4 addresses.
fn addresses_of(cx: &mut Context, hostname: &Str) -> Result<Vec<Str>> {
    check_path(cx, 1, hostname)?;
    if hostname.len() > LONGEST_NAME {
        return refuse(cx, cat!("Host name cannot be longer than ", LONGEST_NAME, " characters"));
    }
    let found = hostname.as_utf8().and_then(|name| (name, 0).to_socket_addrs().ok());
    Ok(found.into_iter().flatten().filter(|address| address.is_ipv4()).map(|address| text(address.ip())).collect())
}

impl Functions for Natives {
    fn ip2long(cx: &mut Context, ip: &Str) -> Result<Option<i64>> {
        check_path(cx, 1, ip)?;
        Ok(ip.as_utf8().and_then(|ip| ip.parse::<Ipv4Addr>().ok()).map(|address| address.to_bits().into()))
    }

    fn long2ip(_: &mut Context, ip: i64) -> Result<Str> {
        Ok(text(Ipv4Addr::from_bits(ip as u32)))
    }

    fn inet_pton(cx: &mut Context, ip: &Str) -> Result<Option<Str>> {
        check_path(cx, 1, ip)?;
        Ok(ip.as_utf8().and_then(|ip| ip.parse().ok()).map(|address| match address {
            IpAddr::V4(address) => Str::new(&address.octets()),
            IpAddr::V6(address) => Str::new(&address.octets()),
        }))
    }

    fn inet_ntop(_: &mut Context, ip: &Str) -> Result<Option<Str>> {
        Ok(<[u8; 4]>::try_from(&ip[..]).map(text).or_else(|_| <[u8; 16]>::try_from(&ip[..]).map(text)).ok())
    }

    fn getservbyname(cx: &mut Context, service: &Str, protocol: &Str) -> Result<Option<i64>> {
        check_path(cx, 1, service)?;
        check_path(cx, 2, protocol)?;
        Ok(number_of(SERVICES, service, &cat!("/", protocol)))
    }

    fn getservbyport(cx: &mut Context, port: i64, protocol: &Str) -> Result<Option<Str>> {
        check_path(cx, 2, protocol)?;
        Ok(name_of(SERVICES, &cat!(port & 0xffff, "/", protocol)))
    }

    fn getprotobyname(cx: &mut Context, protocol: &Str) -> Result<Option<i64>> {
        check_path(cx, 1, protocol)?;
        Ok(number_of(PROTOCOLS, protocol, b""))
    }

    fn getprotobynumber(_: &mut Context, protocol: i64) -> Result<Option<Str>> {
        Ok(name_of(PROTOCOLS, &cat!(protocol)))
    }

    fn gethostbyname(cx: &mut Context, hostname: &Str) -> Result<Str> {
        Ok(addresses_of(cx, hostname)?.first().unwrap_or(hostname).clone())
    }

    fn gethostbynamel(cx: &mut Context, hostname: &Str) -> Result<Option<Array>> {
        Ok(Some(Array::from_iter(addresses_of(cx, hostname)?)).filter(|addresses| !addresses.is_empty()))
    }
}
