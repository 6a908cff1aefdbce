//! A URI reference of RFC 3986 as its components, with normalization and resolution as PHP has them.

use std::fmt::{self, Write};
use std::net::Ipv6Addr;

use fluent_uri::UriRef;

/// Each component as it was written.
#[derive(Clone, Default)]
pub(crate) struct Reference {
    pub(crate) scheme: Option<String>,
    pub(crate) user_info: Option<String>,
    pub(crate) host: Option<String>,
    /// Digits, or nothing, after a colon.
    pub(crate) port: Option<String>,
    pub(crate) path: String,
    pub(crate) query: Option<String>,
    pub(crate) fragment: Option<String>,
}

/// Decodes the escapes of unreserved characters, and writes the others in upper case. `fold` maps what is not escaped.
fn normalize_escapes(text: &str, fold: fn(&char) -> char) -> String {
    let (mut parts, mut out) = (text.split('%'), String::with_capacity(text.len()));
    out.extend(parts.next().unwrap_or_default().chars().map(|character| fold(&character)));
    for (digits, rest) in parts.filter_map(|part| part.split_at_checked(2)) {
        match u8::from_str_radix(digits, 16).unwrap_or_default() {
            byte if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => out.push(fold(&byte.into())),
            byte => _ = write!(out, "%{byte:02X}"),
        }
        out.extend(rest.chars().map(|character| fold(&character)));
    }
    out
}

/// A path without its dot segments. A relative one may keep those that climb above its start.
fn remove_dots(path: &str, may_climb: bool) -> String {
    let (root, rest) = path.split_at(path.starts_with('/').into());
    let (mut kept, mut segments) = (Vec::new(), rest.split('/').peekable());
    while let Some(segment) = segments.next() {
        match segment {
            ".." if may_climb && root.is_empty() && kept.last().is_none_or(|&last| last == "..") => kept.push(segment),
            "." | ".." => {
                kept.pop_if(|_| segment == "..");
                kept.extend(segments.peek().is_none().then_some(""));
            }
            _ => kept.push(segment),
        }
    }
    format!("{root}{}", kept.join("/"))
}

impl Reference {
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        let parsed = UriRef::parse(str::from_utf8(text).ok()?).ok()?;
        let authority = parsed.authority();
        Some(Self {
            scheme: parsed.scheme().map(|scheme| scheme.as_str().into()),
            user_info: authority.and_then(|authority| authority.userinfo()).map(|user_info| user_info.as_str().into()),
            host: authority.map(|authority| authority.host().into()),
            port: authority.and_then(|authority| authority.port()).map(|port| port.as_str().into()),
            path: parsed.path().as_str().into(),
            query: parsed.query().map(|query| query.as_str().into()),
            fragment: parsed.fragment().map(|fragment| fragment.as_str().into()),
        })
    }

    pub(crate) fn port_number(&self) -> Option<i64> {
        self.port.as_ref()?.parse().ok()
    }

    pub(crate) fn user_name(&self) -> Option<&str> {
        self.user_info.as_ref()?.split(':').next()
    }

    pub(crate) fn password(&self) -> Option<&str> {
        let user_info = self.user_info.as_deref()?;
        if user_info.is_empty() { Some("") } else { Some(user_info.split_once(':')?.1) }
    }

    /// With a path that cannot be taken for an authority or a scheme, nor run into the host.
    pub(crate) fn disambiguated(mut self) -> Self {
        let first_segment = self.path.split('/').next().unwrap_or_default();
        let prefix = match self.host {
            Some(_) if !first_segment.is_empty() => "/",
            None if self.path.starts_with("//") => "/.",
            None if self.scheme.is_none() && first_segment.contains(':') => "./",
            _ => "",
        };
        self.path.insert_str(0, prefix);
        self
    }

    pub(crate) fn normalized(&self) -> Self {
        let tidy = |text: &String| normalize_escapes(text, char::clone);
        let normal = Self {
            scheme: self.scheme.as_ref().map(|scheme| scheme.to_ascii_lowercase()),
            user_info: self.user_info.as_ref().map(tidy),
            host: self.host.as_ref().map(|host| normalize_escapes(host, char::to_ascii_lowercase)),
            port: self.port_number().map(|port| port.to_string()).or_else(|| self.port.clone()),
            path: remove_dots(&tidy(&self.path), self.scheme.is_none()),
            query: self.query.as_ref().map(tidy),
            fragment: self.fragment.as_ref().map(tidy),
        };
        normal.disambiguated()
    }

    /// What it refers to from a base that has a scheme: section 5.2 of the RFC.
    pub(crate) fn resolved(mut self, base: &Self) -> Self {
        if self.scheme.is_none() && self.host.is_none() {
            if self.path.is_empty() {
                return Self {
                    query: self.query.or_else(|| base.query.clone()),
                    fragment: self.fragment,
                    ..base.clone()
                };
            }
            if !self.path.starts_with('/') {
                let root = if base.host.is_some() { "/" } else { "" };
                self.path.insert_str(0, base.path.rfind('/').map_or(root, |slash| &base.path[..=slash]));
            }
            (self.user_info, self.host, self.port) = (base.user_info.clone(), base.host.clone(), base.port.clone());
        }
        Self { scheme: self.scheme.or_else(|| base.scheme.clone()), path: remove_dots(&self.path, false), ..self }
            .disambiguated()
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // PHP writes an IPv6 address out in full.
        let address =
            self.host.as_ref().and_then(|host| host.strip_prefix('[')?.strip_suffix(']')?.parse::<Ipv6Addr>().ok());
        let expanded =
            address.map(|address| format!("[{}]", address.segments().map(|piece| format!("{piece:04x}")).join(":")));
        let parts = [
            ("", self.scheme.as_deref(), ":"),
            ("//", self.host.as_ref().map(|_| ""), ""),
            ("", self.user_info.as_deref(), "@"),
            ("", expanded.as_deref().or(self.host.as_deref()), ""),
            (":", self.port.as_deref(), ""),
            ("", Some(self.path.as_str()), ""),
            ("?", self.query.as_deref(), ""),
            ("#", self.fragment.as_deref(), ""),
        ];
        parts
            .into_iter()
            .try_for_each(|(before, part, after)| part.map_or(Ok(()), |part| write!(out, "{before}{part}{after}")))
    }
}
