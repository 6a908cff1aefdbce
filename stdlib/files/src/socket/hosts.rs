//! Internet addresses and the names of hosts.

use std::net::{IpAddr, Ipv4Addr, ToSocketAddrs};

use howdah_ext_api::linked::*;

use crate::failure::refuse;
use crate::location::check_path;

howdah_ext_api::declarations!("socket/hosts");

const LONGEST_NAME: usize = 255;

fn text(address: impl Into<IpAddr>) -> Str {
    address.into().to_string().as_str().into()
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

    fn gethostbyname(cx: &mut Context, hostname: &Str) -> Result<Str> {
        Ok(addresses_of(cx, hostname)?.first().unwrap_or(hostname).clone())
    }

    fn gethostbynamel(cx: &mut Context, hostname: &Str) -> Result<Option<Array>> {
        Ok(Some(Array::from_iter(addresses_of(cx, hostname)?)).filter(|addresses| !addresses.is_empty()))
    }
}
