//! The servers that `session.save_path` lists, in the syntax of phpredis.

use std::time::Duration;

use howdah_ext_api::linked::{Array, Context, Ref, Result, Value};

use crate::settings::quantity;

const DEFAULT_PORT: u16 = 6379;
const DEFAULT_PREFIX: &[u8] = b"PHPREDIS_SESSION:";

#[derive(Clone, PartialEq)]
pub(super) enum Address {
    Host(String, u16),
    Socket(String),
}

#[derive(Clone, PartialEq)]
pub(super) struct Server {
    pub(super) address: Address,
    /// Its share of the sessions.
    pub(super) weight: u32,
    pub(super) connect_timeout: Duration,
    pub(super) read_timeout: Option<Duration>,
    pub(super) is_persistent: bool,
    pub(super) prefix: Vec<u8>,
    /// Nothing, a password, or a user and a password.
    pub(super) credentials: Vec<Vec<u8>>,
    pub(super) database: i64,
}

impl Address {
    fn parse(url: &str) -> Option<Self> {
        let (scheme, place) = url.split_once("://").unwrap_or(("tcp", url));
        match scheme {
            "tcp" | "unix" if place.starts_with('/') => Some(Self::Socket(place.into())),
            "tcp" | "redis" if !place.is_empty() => {
                let place = place.trim_end_matches('/');
                let (host, port) = match place.rsplit_once(':').filter(|_| !place.ends_with(']')) {
                    Some((host, port)) => (host, port.parse().ok()?),
                    None => (place, DEFAULT_PORT),
                };
                Some(Self::Host(host.trim_matches(['[', ']']).into(), port))
            }
            _ => None,
        }
    }
}

impl Server {
    /// From `tcp://host:port?option=value` or `unix:///path?option=value`.
    pub(super) fn parse(cx: &mut Context, url: &[u8]) -> Result<Option<Self>> {
        let Ok(url) = str::from_utf8(url) else { return Ok(None) };
        let (address, query) = url.split_once('?').unwrap_or((url, ""));
        let options = Ref::new(Value::NULL);
        cx.call_function("parse_str", &[query.into(), (&options).into()])?;
        let timeout = Duration::try_from_secs_f64(quantity(cx, "default_socket_timeout") as f64).ok();
        Ok(Self::new(address, &options.take().into_array().unwrap_or_default(), timeout))
    }

    fn new(address: &str, options: &Array, default_timeout: Option<Duration>) -> Option<Self> {
        let text = |value: &Value| value.as_str().map(|text| text.to_vec());
        let integer = |name: &str| options.get(name).map(Value::to_int_silently);
        let timeout = |name: &str| {
            let given = options.get(name).and_then(|seconds| seconds.as_str()?.as_utf8()?.parse().ok());
            let given =
                given.filter(|&seconds| seconds != 0.0).map(|seconds| Duration::try_from_secs_f64(seconds).ok());
            given.unwrap_or(default_timeout).filter(|timeout| !timeout.is_zero())
        };
        let credentials = match options.get("auth") {
            Some(pair) if let Some(pair) = pair.as_array() => {
                let part = |name: &str, index: i64| pair.get(name).or(pair.get(index)).and_then(text);
                [part("user", 0), part("pass", 1)].into_iter().flatten().collect()
            }
            password => password.and_then(text).into_iter().filter(|password| !password.is_empty()).collect(),
        };
        Some(Self {
            address: Address::parse(address)?,
            weight: u32::try_from(integer("weight").unwrap_or(1)).ok().filter(|&weight| weight > 0)?,
            connect_timeout: timeout("timeout").unwrap_or(Duration::MAX),
            read_timeout: timeout("read_timeout"),
            is_persistent: options.get("persistent").and_then(text).is_some_and(|value| howdah_ext_api::is_on(&value)),
            prefix: options.get("prefix").and_then(text).unwrap_or_else(|| DEFAULT_PREFIX.into()),
            credentials,
            database: integer("database").unwrap_or(0),
        })
    }
}

/// The server that phpredis would keep a session on: its id's first four bytes count through the weights, last first.
pub(super) fn choose<'a>(servers: &'a [Server], id: &[u8]) -> Option<&'a Server> {
    let start = u32::from_le_bytes(std::array::from_fn(|index| id.get(index).copied().unwrap_or(0)));
    let mut left = u64::from(start).checked_rem(servers.iter().map(|server| u64::from(server.weight)).sum())?;
    servers.iter().rev().find(|server| left.checked_sub(server.weight.into()).map(|rest| left = rest).is_none())
}
