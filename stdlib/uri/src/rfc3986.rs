//! `Uri\Rfc3986\Uri`.

use fluent_uri::component::Scheme;
use fluent_uri::pct_enc::{EStr, Encoder, encoder};
use howdah_ext_api::linked::{Array, Context, Object, Result, Str, This, Throw, Value, cat};

use crate::immutable::{self, Held, Parsed, getters, view, wrap};
use crate::reference::Reference;

howdah_ext_api::declarations!("rfc3986");

type UriState = Held<Reference>;

/// The error is an exception's message.
type Outcome<T> = std::result::Result<T, Vec<u8>>;

impl Parsed for Reference {
    const CLASS: &'static str = "Uri\\Rfc3986\\Uri";

    fn text(&self) -> Str {
        self.to_string().as_str().into()
    }

    fn from_text(text: &[u8]) -> Option<Self> {
        parse(text, None).ok()
    }

    fn identity(&self) -> (String, Option<String>) {
        let mut normal = self.normalized();
        let fragment = normal.fragment.take();
        (normal.to_string(), fragment)
    }
}

fn malformed(subject: &str) -> Vec<u8> {
    cat!("The specified ", subject, " is malformed")
}

fn invalid(cx: &mut Context, message: Vec<u8>) -> Throw {
    cx.error("Uri\\InvalidUriException", message)
}

fn parse(text: &[u8], base: Option<&Reference>) -> Outcome<Reference> {
    let uri = Reference::parse(text).ok_or_else(|| malformed("URI"))?;
    match base {
        _ if uri.port.as_ref().is_some_and(|port| !port.is_empty()) && uri.port_number().is_none() => {
            Err("The port is out of range".into())
        }
        Some(Reference { scheme: None, .. }) => Err("The specified base URI must be absolute".into()),
        Some(base) => Ok(uri.resolved(base)),
        None => Ok(uri),
    }
}

fn parse_arguments(cx: &mut Context, text: &Str, base: Option<&Object>) -> Result<Outcome<Reference>> {
    base.map_or_else(|| Ok(parse(text, None)), |base| view(cx, base, |base| parse(text, Some(base))))
}

/// A component's new value, if it is valid.
fn checked(subject: &str, value: Option<&Str>, is_valid: fn(&str) -> bool) -> Outcome<Option<String>> {
    let check =
        |value: &Str| value.as_utf8().filter(|text| is_valid(text)).map(String::from).ok_or_else(|| malformed(subject));
    value.map(check).transpose()
}

fn is_encoded<E: Encoder>(text: &str) -> bool {
    EStr::<E>::new(text).is_some()
}

fn is_host(text: &str) -> bool {
    Reference::parse(format!("//{text}").as_bytes()).is_some_and(|uri| uri.host.as_deref() == Some(text))
}

/// For a component that belongs to the authority.
fn beside_host(uri: &Reference, subject: &str, value: Option<String>) -> Outcome<Option<String>> {
    if value.is_some() && uri.host.is_none() {
        Err(cat!("Cannot set a ", subject, " without having a host"))
    } else {
        Ok(value)
    }
}

fn changed(
    cx: &mut Context,
    this: This<'_, UriState>,
    change: impl FnOnce(Reference) -> Outcome<Reference>,
) -> Result<Object> {
    let uri = change(view(cx, this.object(), Reference::clone)?).map_err(|message| invalid(cx, message))?;
    wrap(cx, uri.disambiguated())
}

fn shown(component: Option<&str>) -> Option<Str> {
    component.map(Str::from)
}

impl UriMethods for Natives {
    fn parse(cx: &mut Context, text: &Str, base: Option<&Object>) -> Result<Option<Object>> {
        parse_arguments(cx, text, base)?.ok().map(|uri| wrap(cx, uri)).transpose()
    }

    fn construct(cx: &mut Context, this: This<'_, UriState>, text: &Str, base: Option<&Object>) -> Result {
        immutable::construct(cx, this, |cx| parse_arguments(cx, text, base)?.map_err(|message| invalid(cx, message)))
    }

    getters! { Reference, |uri|
        get_scheme -> Option<Str> = shown(uri.normalized().scheme.as_deref());
        get_raw_scheme -> Option<Str> = shown(uri.scheme.as_deref());
        get_user_info -> Option<Str> = shown(uri.normalized().user_info.as_deref());
        get_raw_user_info -> Option<Str> = shown(uri.user_info.as_deref());
        get_username -> Option<Str> = shown(uri.normalized().user_name());
        get_raw_username -> Option<Str> = shown(uri.user_name());
        get_password -> Option<Str> = shown(uri.normalized().password());
        get_raw_password -> Option<Str> = shown(uri.password());
        get_host -> Option<Str> = shown(uri.normalized().host.as_deref());
        get_raw_host -> Option<Str> = shown(uri.host.as_deref());
        get_port -> Option<i64> = uri.port_number();
        get_path -> Str = uri.normalized().path.as_str().into();
        get_raw_path -> Str = uri.path.as_str().into();
        get_query -> Option<Str> = shown(uri.normalized().query.as_deref());
        get_raw_query -> Option<Str> = shown(uri.query.as_deref());
        get_fragment -> Option<Str> = shown(uri.normalized().fragment.as_deref());
        get_raw_fragment -> Option<Str> = shown(uri.fragment.as_deref());
        to_string -> Str = uri.normalized().text();
        to_raw_string -> Str = uri.text();
        debug_info -> Array = {
            let [scheme, user, password, host, path, query, fragment] = [
                uri.scheme.as_deref(), uri.user_name(), uri.password(), uri.host.as_deref(), Some(uri.path.as_str()),
                uri.query.as_deref(), uri.fragment.as_deref(),
            ].map(Value::from);
            immutable::components([scheme, user, password, host, uri.port_number().into(), path, query, fragment])
        };
    }

    fn with_scheme(cx: &mut Context, this: This<'_, UriState>, scheme: Option<&Str>) -> Result<Object> {
        changed(cx, this, |uri| {
            Ok(Reference { scheme: checked("scheme", scheme, |text| Scheme::new(text).is_some())?, ..uri })
        })
    }

    fn with_user_info(cx: &mut Context, this: This<'_, UriState>, user_info: Option<&Str>) -> Result<Object> {
        changed(cx, this, |uri| {
            let user_info = checked("userinfo", user_info, is_encoded::<encoder::Userinfo>)?;
            Ok(Reference { user_info: beside_host(&uri, "userinfo", user_info)?, ..uri })
        })
    }

    fn with_host(cx: &mut Context, this: This<'_, UriState>, host: Option<&Str>) -> Result<Object> {
        changed(cx, this, |uri| {
            match uri.user_info.as_ref().map(|_| "userinfo").or(uri.port.as_ref().map(|_| "port")) {
                Some(dependent) if host.is_none() => {
                    Err(cat!("Cannot remove the host from a URI that has a ", dependent))
                }
                _ => Ok(Reference { host: checked("host", host, is_host)?, ..uri }),
            }
        })
    }

    fn with_port(cx: &mut Context, this: This<'_, UriState>, port: Option<i64>) -> Result<Object> {
        changed(cx, this, |uri| match beside_host(&uri, "port", port.map(|port| port.to_string()))? {
            _ if port.is_some_and(|port| port < 0) => Err(malformed("port")),
            port => Ok(Reference { port, ..uri }),
        })
    }

    fn with_path(cx: &mut Context, this: This<'_, UriState>, path: &Str) -> Result<Object> {
        changed(cx, this, |uri| {
            let path = checked("path", Some(path), is_encoded::<encoder::Path>)?;
            let path = path.filter(|path| uri.host.is_none() || path.is_empty() || path.starts_with('/'));
            Ok(Reference { path: path.ok_or_else(|| malformed("path"))?, ..uri })
        })
    }

    fn with_query(cx: &mut Context, this: This<'_, UriState>, query: Option<&Str>) -> Result<Object> {
        changed(cx, this, |uri| Ok(Reference { query: checked("query", query, is_encoded::<encoder::Query>)?, ..uri }))
    }

    fn with_fragment(cx: &mut Context, this: This<'_, UriState>, fragment: Option<&Str>) -> Result<Object> {
        changed(cx, this, |uri| {
            Ok(Reference { fragment: checked("fragment", fragment, is_encoded::<encoder::Fragment>)?, ..uri })
        })
    }

    fn equals(cx: &mut Context, this: This<'_, UriState>, other: &Object, mode: &Object) -> Result<bool> {
        immutable::equals(cx, this, other, mode)
    }

    fn resolve(cx: &mut Context, this: This<'_, UriState>, text: &Str) -> Result<Object> {
        changed(cx, this, |base| parse(text, Some(&base)))
    }

    fn serialize(cx: &mut Context, this: This<'_, UriState>) -> Result<Array> {
        immutable::serialize(cx, this)
    }

    fn unserialize(cx: &mut Context, this: This<'_, UriState>, data: &Array) -> Result {
        immutable::unserialize(cx, this, data)
    }
}
