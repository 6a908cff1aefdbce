//! `Uri\WhatWg\Url`.

use howdah_ext_api::linked::{Array, Context, Object, Ref, Result, Str, This, Throw, Value, cat};
use url::{Position, Url, quirks};

use crate::host_validation::validate_host;
use crate::immutable::{self, Held, Parsed, getters, view, wrap};
use crate::validation::{Report, Step, Violation, host_end, is_special, split_scheme};

howdah_ext_api::declarations!("whatwg");

type UrlState = Held<Url>;

impl Parsed for Url {
    const CLASS: &'static str = "Uri\\WhatWg\\Url";

    fn text(&self) -> Str {
        self.as_str().into()
    }

    fn from_text(text: &[u8]) -> Option<Self> {
        parse(&String::from_utf8_lossy(text), None)
    }

    fn identity(&self) -> (String, Option<String>) {
        (self[..Position::AfterQuery].into(), self.fragment().map(String::from))
    }
}

/// The standard has come to escape carets in paths, and the library has yet to.
fn escape_carets(url: &mut Url) {
    if !url.cannot_be_a_base() && url.path().contains('^') {
        url.set_path(&url.path().replace('^', "%5E"));
    }
}

fn parse(text: &str, base: Option<&Url>) -> Option<Url> {
    let mut url = Url::options().base_url(base).parse(text).ok()?;
    escape_carets(&mut url);
    Some(url)
}

/// The violations as objects, the latest first.
fn errors(cx: &mut Context, report: &Report) -> Result<Array> {
    let object = |Violation { kind, context, is_fatal }: &Violation| {
        let case = cx.constant(&cat!("Uri\\WhatWg\\UrlValidationErrorType::", *kind))?.unwrap_or_default();
        // PHP reads the context as a C string.
        let context = context.split('\0').next().unwrap_or_default();
        cx.construct("Uri\\WhatWg\\UrlValidationError", &[context.into(), case, Value::bool(*is_fatal)])
    };
    report.0.iter().rev().map(object).collect()
}

fn invalid(cx: &mut Context, subject: &str, report: &Report) -> Throw {
    let reason = report.0.iter().find(|violation| violation.is_fatal).map(|violation| cat!(" (", violation.kind, ")"));
    let message = Str::new(&cat!("The specified ", subject, " is malformed", reason.unwrap_or_default()));
    let exception = errors(cx, report)
        .and_then(|errors| cx.construct("Uri\\WhatWg\\InvalidUrlException", &[message.into(), errors.into()]));
    exception.map_or_else(|throw| throw, |exception| cx.throw(exception))
}

/// Parses, and validates if the errors are wanted or there is no URL.
fn read(cx: &mut Context, text: &Str, base: Option<&Object>, wants_errors: bool) -> Result<(Option<Url>, Report)> {
    let (text, base) = (String::from_utf8_lossy(text), base.map(|base| view(cx, base, Url::clone)).transpose()?);
    let (url, mut report) = (parse(&text, base.as_ref()), Report::default());
    if wants_errors || url.is_none() {
        report.validate(&text, base.as_ref());
    }
    Ok((url, report))
}

fn assign_errors(cx: &mut Context, variable: Option<&Ref>, report: &Report) -> Result {
    variable.map_or(Ok(()), |variable| errors(cx, report).and_then(|errors| cx.assign(variable, errors.into())))
}

fn require(cx: &mut Context, text: &Str, base: Option<&Object>, soft_errors: Option<&Ref>) -> Result<Url> {
    let (url, report) = read(cx, text, base, soft_errors.is_some())?;
    let url = url.ok_or_else(|| invalid(cx, "URI", &report))?;
    assign_errors(cx, soft_errors, &report).map(|()| url)
}

/// A copy with one component changed. As in a browser, a change that does not apply to the URL is ignored.
fn changed(
    cx: &mut Context,
    this: This<'_, UrlState>,
    (subject, value): (&str, Option<&Str>),
    change: impl FnOnce(&mut Url, &str, &mut Report) -> Step,
) -> Result<Object> {
    let (mut url, mut report) = (view(cx, this.object(), Url::clone)?, Report::default());
    let value = String::from_utf8_lossy(value.map_or(b"", Str::as_bytes));
    change(&mut url, &value, &mut report).ok_or_else(|| invalid(cx, subject, &report))?;
    wrap(cx, url)
}

/// For the changes that cannot fail.
fn always<T>(set: fn(&mut Url, &str) -> T) -> impl FnOnce(&mut Url, &str, &mut Report) -> Step {
    move |url, value, _| {
        set(url, value);
        escape_carets(url);
        Some(())
    }
}

fn set_host(url: &mut Url, value: &str, report: &mut Report) -> Step {
    let (value, is_special) = (value.replace(['\t', '\n', '\r'], ""), is_special(url.scheme()));
    match host_end(&value, is_special) {
        _ if url.cannot_be_a_base() => {}
        (0, has_port) if has_port || is_special && url.scheme() != "file" => report.fail("HostMissing", &value)?,
        (_, true) => return None,
        (0, _) => _ = quirks::set_hostname(url, ""),
        (end, _) => validate_host(report, &value, end, is_special).map(|()| _ = quirks::set_hostname(url, &value))?,
    }
    Some(())
}

fn set_port(url: &mut Url, value: &str, report: &mut Report) -> Step {
    if url.has_host() && url.scheme() != "file" {
        report.port(Some(value).filter(|digits| !digits.starts_with('-'))?, false)?;
    }
    _ = quirks::set_port(url, value);
    Some(())
}

/// The user name and the password, of which there are both or neither.
fn credentials(url: &Url) -> Option<(&str, &str)> {
    Some((url.username(), url.password().unwrap_or_default())).filter(|credentials| *credentials != ("", ""))
}

fn ascii_host(url: &Url) -> Option<&str> {
    url.host_str().or(url.has_authority().then_some(""))
}

fn unicode_host(url: &Url) -> Option<String> {
    url.domain().map(|domain| idna::domain_to_unicode(domain).0).or_else(|| ascii_host(url).map(String::from))
}

impl UrlMethods for Natives {
    fn parse(cx: &mut Context, text: &Str, base: Option<&Object>, errors: Option<&Ref>) -> Result<Option<Object>> {
        let (url, report) = read(cx, text, base, errors.is_some())?;
        assign_errors(cx, errors, &report)?;
        url.map(|url| wrap(cx, url)).transpose()
    }

    fn construct(
        cx: &mut Context,
        this: This<'_, UrlState>,
        text: &Str,
        base: Option<&Object>,
        errors: Option<&Ref>,
    ) -> Result {
        immutable::construct(cx, this, |cx| require(cx, text, base, errors))
    }

    getters! { Url, |url|
        get_scheme -> Str = url.scheme().into();
        get_username -> Option<Str> = credentials(url).map(|(name, _)| name.into());
        get_password -> Option<Str> = credentials(url).map(|(_, password)| password.into());
        get_ascii_host -> Option<Str> = ascii_host(url).map(Str::from);
        get_unicode_host -> Option<Str> = unicode_host(url).as_deref().map(Str::from);
        get_port -> Option<i64> = url.port().map(i64::from);
        get_path -> Str = url.path().into();
        get_query -> Option<Str> = url.query().map(Str::from);
        get_fragment -> Option<Str> = url.fragment().map(Str::from);
        to_ascii_string -> Str = url.text();
        to_unicode_string -> Str = {
            let host = unicode_host(url).unwrap_or_default();
            Str::concat(&[&url[..Position::BeforeHost], &host, &url[Position::AfterHost..]].map(str::as_bytes))
        };
        debug_info -> Array = {
            let (user, password) = credentials(url).unzip();
            let [scheme, user, password, host, path, query, fragment] =
                [Some(url.scheme()), user, password, ascii_host(url), Some(url.path()), url.query(), url.fragment()].map(Value::from);
            immutable::components([scheme, user, password, host, url.port().map(i64::from).into(), path, query, fragment])
        };
    }

    fn with_scheme(cx: &mut Context, this: This<'_, UrlState>, scheme: &Str) -> Result<Object> {
        changed(cx, this, ("scheme", Some(scheme)), |url, value, _| {
            split_scheme(&format!("{value}:").replace(['\t', '\n', '\r'], ""))
                .map(|(scheme, _)| _ = url.set_scheme(&scheme))
        })
    }

    fn with_username(cx: &mut Context, this: This<'_, UrlState>, name: Option<&Str>) -> Result<Object> {
        changed(cx, this, ("username", name), always(quirks::set_username))
    }

    fn with_password(cx: &mut Context, this: This<'_, UrlState>, password: Option<&Str>) -> Result<Object> {
        changed(cx, this, ("password", password), always(quirks::set_password))
    }

    fn with_host(cx: &mut Context, this: This<'_, UrlState>, host: Option<&Str>) -> Result<Object> {
        changed(cx, this, ("host", host), set_host)
    }

    fn with_port(cx: &mut Context, this: This<'_, UrlState>, port: Option<i64>) -> Result<Object> {
        changed(cx, this, ("port", port.map(Str::from_int).as_ref()), set_port)
    }

    fn with_path(cx: &mut Context, this: This<'_, UrlState>, path: &Str) -> Result<Object> {
        changed(cx, this, ("path", Some(path)), always(quirks::set_pathname))
    }

    fn with_query(cx: &mut Context, this: This<'_, UrlState>, query: Option<&Str>) -> Result<Object> {
        changed(cx, this, ("query", query), always(quirks::set_search))
    }

    fn with_fragment(cx: &mut Context, this: This<'_, UrlState>, fragment: Option<&Str>) -> Result<Object> {
        changed(cx, this, ("fragment", fragment), always(quirks::set_hash))
    }

    fn equals(cx: &mut Context, this: This<'_, UrlState>, other: &Object, mode: &Object) -> Result<bool> {
        immutable::equals(cx, this, other, mode)
    }

    fn resolve(cx: &mut Context, this: This<'_, UrlState>, text: &Str, errors: Option<&Ref>) -> Result<Object> {
        require(cx, text, Some(this.object()), errors).and_then(|url| wrap(cx, url))
    }

    fn serialize(cx: &mut Context, this: This<'_, UrlState>) -> Result<Array> {
        immutable::serialize(cx, this)
    }

    fn unserialize(cx: &mut Context, this: This<'_, UrlState>, data: &Array) -> Result {
        immutable::unserialize(cx, this, data)
    }
}
