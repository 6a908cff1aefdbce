//! `http://` and `https://`: one request for each stream, on a connection of its own.

use std::io;

use base64::Engine as _;
use howdah_ext_api::linked::*;

use super::data::split_once;
use super::{BASE64, Wrapper};
use crate::context::{Options, context_argument};
use crate::device::Device;
use crate::failure::{refuse, warn_about};
use crate::filter::{self, End, Side};
use crate::handle::Handle;
use crate::location::{Location, split_url};
use crate::open::{Opened, Opening};
use crate::socket::{AS_CLIENT, Endpoint, Role, default_timeout, host_of, secured, security_method};
use crate::stream::Stream;

howdah_ext_api::declarations!("wrapper/http");

const DEFAULT_REDIRECTS: i64 = 20;
const PROXY_CREDENTIALS: &str = "Proxy-Authorization";
const LONGEST_HEADER: usize = 1 << 20;

/// What a context's listener is told. The numbers are PHP's.
#[derive(Clone, Copy, PartialEq)]
enum Event {
    Connect = 2,
    MimeType = 4,
    FileSize = 5,
    Redirected = 6,
    Failure = 9,
}

/// The status lines and headers of the last exchange, redirections included.
#[derive(Default)]
struct LastHeaders(Option<Array>);

pub struct Http;

/// The parts of a URL that a request needs.
struct Target<'a> {
    is_secure: bool,
    credentials: Option<&'a [u8]>,
    /// With any port.
    host: &'a [u8],
    /// With any query.
    path: &'a [u8],
}

impl<'a> Target<'a> {
    fn of(url: &'a [u8]) -> Option<Self> {
        let (scheme, rest) = split_url(url)?;
        let is_secure = scheme.eq_ignore_ascii_case(b"https");
        let rest = split_once(rest, b'#').map_or(rest, |(rest, _)| rest);
        let (authority, path) = rest.split_at(memchr::memchr2(b'/', b'?', rest).unwrap_or(rest.len()));
        let at = memchr::memrchr(b'@', authority);
        let host = &authority[at.map_or(0, |at| at + 1)..];
        // A control character would let a URL write headers of its own.
        let is_valid = (is_secure || scheme.eq_ignore_ascii_case(b"http"))
            && !host.is_empty()
            && !rest.iter().any(u8::is_ascii_control);
        is_valid.then(|| Self { is_secure, credentials: at.map(|at| &authority[..at]), host, path })
    }

    fn scheme(&self) -> &'static str {
        if self.is_secure { "https:" } else { "http:" }
    }

    fn usual_port(&self) -> &'static [u8] {
        if self.is_secure { b":443" } else { b":80" }
    }

    fn origin(&self) -> Vec<u8> {
        cat!(self.scheme(), "//", self.host)
    }

    fn host_and_port(&self) -> Vec<u8> {
        let has_port = self.host.contains(&b':') && !self.host.ends_with(b"]");
        cat!(self.host, if has_port { &[] } else { self.usual_port() })
    }

    /// Where a `Location` header leads from here.
    fn follow(&self, location: &[u8]) -> Vec<u8> {
        let path = split_once(self.path, b'?').map_or(self.path, |(path, _)| path);
        match location {
            _ if split_url(location).is_some() => location.into(),
            [b'/', b'/', ..] => cat!(self.scheme(), location),
            [b'/', ..] => cat!(self.origin(), location),
            _ => cat!(self.origin(), &path[..memchr::memrchr(b'/', path).unwrap_or(0)], "/", location),
        }
    }
}

/// The value of a header line, if it has this name.
fn field<'a>(line: &'a [u8], name: &str) -> Option<&'a [u8]> {
    split_once(line, b':')
        .filter(|(own, _)| own.eq_ignore_ascii_case(name.as_bytes()))
        .map(|(_, value)| value.trim_ascii())
}

struct Response {
    body: Handle,
    status: i64,
    /// The status line first.
    lines: Vec<Str>,
}

impl Response {
    fn header(&self, name: &str) -> Option<&[u8]> {
        self.lines.iter().rev().find_map(|line| field(line, name))
    }

    /// Reads up to the body, past any interim response. `None` if the server says nothing.
    fn read(cx: &mut Context, body: Handle) -> Result<Option<Self>> {
        loop {
            let mut lines: Vec<Str> = Vec::new();
            while let Some(line) = body.read_line(cx, LONGEST_HEADER)? {
                match (line.trim_ascii(), lines.last_mut()) {
                    ([], _) => break,
                    (more, Some(last)) if line[0].is_ascii_whitespace() => *last = Str::concat(&[last, b" ", more]),
                    (text, _) => lines.push(text.into()),
                }
                cx.reserve(lines.len(), size_of::<Value>())?;
            }
            let Some(first) = lines.first() else { return Ok(None) };
            let status = Value::from(split_once(first, b' ').map(|(_, code)| code)).to_int_silently();
            if status == 101 || !(100..200).contains(&status) {
                return Ok(Some(Self { body, status, lines }));
            }
        }
    }
}

/// A request, and those that its redirections lead to.
struct Exchange<'a> {
    options: Options,
    context: Option<&'a Resource>,
    method: Str,
    content: Option<Str>,
    /// The script's own header lines.
    headers: Vec<Str>,
    received: Array,
}

fn failure<T>(message: impl AsRef<[u8]>) -> Result<io::Result<T>> {
    Ok(Err(io::Error::other(String::from_utf8_lossy(message.as_ref()))))
}

impl<'a> Exchange<'a> {
    fn new(cx: &mut Context, context: Option<&'a Resource>) -> Self {
        let options = Options::of(cx, context, "http");
        let given = options
            .get("header")
            .map(|given| given.as_array().cloned().unwrap_or_else(|| Array::from_iter([given.clone()])));
        let lines = given
            .iter()
            .flat_map(Array::values)
            .filter_map(Value::as_str)
            .flat_map(|text| text.split(|&byte| byte == b'\n'));
        let headers = lines.map(<[u8]>::trim_ascii_end).filter(|line| !line.is_empty()).map(Str::new).collect();
        let (method, content) =
            (options.text("method").cloned().unwrap_or("GET".into()), options.text("content").cloned());
        Self { options, context, method, content, headers, received: Array::new() }
    }

    fn notify(&self, cx: &mut Context, event: Event, message: Option<&[u8]>, code: i64, size: i64) -> Result {
        let Some(listener) = &self.options.notification else { return Ok(()) };
        let severity = if event == Event::Failure { 2_i64 } else { 0 };
        let arguments =
            [(event as i64).into(), severity.into(), message.into(), code.into(), 0_i64.into(), size.into()];
        cx.resolve_callable(listener)?.map_or(Ok(()), |listener| cx.call(&listener, &arguments).map(drop))
    }

    fn request(&self, cx: &mut Context, target: &Target<'_>) -> Result<Vec<u8>> {
        let lacks = |name| !self.headers.iter().any(|line| field(line, name).is_some());
        let origin = if self.options.is_on("request_fulluri") { target.origin() } else { Vec::new() };
        let version = format!("{:.1}", self.options.get("protocol_version").map_or(1.1, Value::to_float_silently));
        let root = if target.path.starts_with(b"/") { "" } else { "/" };
        let mut text = cat!(self.method, " ", origin, root, target.path, " HTTP/", version, "\r\n");
        let credentials =
            target.credentials.map(|pair| BASE64.encode(Vec::from_iter(percent_encoding::percent_decode(pair))));
        let needs_length = self.content.is_some() || matches!(&self.method[..], b"POST" | b"PUT" | b"PATCH");
        let content = self.content.clone().unwrap_or_default();
        let defaults = [
            ("Authorization", credentials.map(|encoded| Str::new(&cat!("Basic ", encoded)))),
            ("From", cx.setting("from")),
            ("Host", Some(target.host.strip_suffix(target.usual_port()).unwrap_or(target.host).into())),
            ("Connection", Some("close".into())),
            ("User-Agent", self.options.text("user_agent").cloned().or_else(|| cx.setting("user_agent"))),
            ("Content-Length", needs_length.then(|| Str::from_int(content.len() as i64))),
        ];
        for (name, value) in defaults.into_iter().filter(|(name, _)| lacks(name)) {
            text.extend(
                value
                    .filter(|value| !value.is_empty())
                    .map(|value| cat!(name, ": ", value, "\r\n"))
                    .unwrap_or_default(),
            );
        }
        let is_for_tunnel = |line: &Str| target.is_secure && field(line, PROXY_CREDENTIALS).is_some();
        self.headers.iter().filter(|line| !is_for_tunnel(line)).for_each(|line| text.extend(cat!(line, "\r\n")));
        if self.content.is_some() && lacks("Content-Type") {
            cx.report(Level::NOTICE, "Content-type not specified assuming application/x-www-form-urlencoded")?;
            text.extend(b"Content-Type: application/x-www-form-urlencoded\r\n");
        }
        Ok(cat!(text, "\r\n", content))
    }

    /// Asks a proxy to pass the connection on.
    fn tunnel(&self, cx: &mut Context, proxy: Stream, target: &Target<'_>) -> Result<io::Result<Stream>> {
        let (connection, authority) = (Handle::from(proxy), target.host_and_port());
        let credentials = self.headers.iter().find(|line| field(line, PROXY_CREDENTIALS).is_some());
        let credentials = credentials.map(|line| cat!(line, "\r\n")).unwrap_or_default();
        connection.write(cx, &cat!("CONNECT ", authority, " HTTP/1.0\r\n", credentials, "\r\n"))?;
        // Bytes that came before the handshake would pass for the server's.
        let is_open = |reply: &Response| (200..300).contains(&reply.status) && reply.body.peek().unread().is_empty();
        let Some(Response { body, .. }) = Response::read(cx, connection)?.filter(is_open) else {
            return failure("Cannot connect to HTTPS server through proxy");
        };
        body.socket().into_iter().for_each(|mut socket| socket.host = host_of(&authority).into());
        Ok(Ok(body.into_stream()))
    }

    fn connect(&self, cx: &mut Context, target: &Target<'_>, timeout: f64) -> Result<io::Result<Stream>> {
        let proxy = self.options.text("proxy");
        let address = proxy.map_or_else(|| cat!("tcp://", target.host_and_port()), |proxy| proxy.to_vec());
        let opened = match Endpoint::open(cx, &address, Role::Client(timeout), self.context)? {
            Ok(stream) if target.is_secure && proxy.is_some() => self.tunnel(cx, stream, target)?,
            opened => opened,
        };
        match opened {
            Ok(stream) if target.is_secure => {
                let method = security_method(cx, None, self.context) | AS_CLIENT;
                Ok(secured(cx, stream, method, timeout)?.or_else(|_| super::operation_failed()))
            }
            opened => Ok(opened),
        }
    }

    fn send(&mut self, cx: &mut Context, target: &Target<'_>) -> Result<io::Result<Response>> {
        let timeout = self.options.get("timeout").map_or_else(|| default_timeout(cx), Value::to_float_silently);
        let mut stream = match self.connect(cx, target, timeout)? {
            Ok(stream) => stream,
            Err(error) => return Ok(Err(error)),
        };
        if let Device::Socket(socket) = &mut stream.device {
            socket.set_timeout(timeout);
        }
        self.notify(cx, Event::Connect, None, 0, 0)?;
        let (connection, request) = (Handle::from(stream), self.request(cx, target)?);
        connection.write(cx, &request)?;
        let Some(response) = Response::read(cx, connection)? else { return failure("HTTP request failed!") };
        let shown = response.lines.iter().filter(|line| !(self.decodes() && is_chunked(line)));
        for line in shown.collect::<Vec<_>>() {
            self.received.push(line);
        }
        cx.request_state::<LastHeaders>().0 = Some(self.received.clone());
        if let Some(media_type) = response.header("Content-Type") {
            self.notify(cx, Event::MimeType, Some(media_type), 0, 0)?;
        }
        if let Some(length) = response.header("Content-Length") {
            self.notify(
                cx,
                Event::FileSize,
                Some(&cat!("Content-Length: ", length)),
                0,
                Value::from(length).to_int_silently(),
            )?;
        }
        Ok(Ok(response))
    }

    fn decodes(&self) -> bool {
        self.options.get("auto_decode").is_none_or(Value::to_bool)
    }

    /// Gives the response at the end of any redirections.
    fn run(&mut self, cx: &mut Context, url: &[u8]) -> Result<io::Result<Response>> {
        let mut url = url.to_vec();
        let mut allowance = self.options.get("max_redirects").map_or(DEFAULT_REDIRECTS, Value::to_int_silently);
        loop {
            let Some(target) = Target::of(&url) else { return failure(cat!("Invalid or unsupported URL! ", url)) };
            let response = match self.send(cx, &target)? {
                Ok(response) => response,
                failed => return Ok(failed),
            };
            let follows = self.options.get("follow_location").is_none_or(Value::to_bool);
            let location =
                response.header("Location").filter(|_| follows && matches!(response.status, 300..=303 | 307 | 308));
            allowance -= 1;
            let Some(location) = location.filter(|_| allowance > 0 || !self.options.is_on("ignore_errors")) else {
                return Ok(Ok(response));
            };
            if allowance <= 0 {
                return failure("Redirection limit reached, aborting");
            }
            self.notify(cx, Event::Redirected, Some(location), 0, 0)?;
            if response.status < 307 && &self.method[..] != b"HEAD" {
                (self.method, self.content) = ("GET".into(), None);
                self.headers.retain(|line| field(line, "Content-Length").or(field(line, "Content-Type")).is_none());
            }
            url = target.follow(location);
        }
    }
}

fn is_chunked(line: &[u8]) -> bool {
    field(line, "Transfer-Encoding").is_some_and(|coding| coding.eq_ignore_ascii_case(b"chunked"))
}

impl Wrapper for Http {
    fn label(&self) -> &'static str {
        "http"
    }

    fn is_remote(&self) -> bool {
        true
    }

    fn open(&self, cx: &mut Context, opening: Opening<'_>) -> Result<Opened> {
        if opening.mode.iter().any(|letter| b"awx+".contains(letter)) {
            return failure("HTTP wrapper does not support writeable connections");
        }
        cx.request_state::<LastHeaders>().0 = None;
        let mut exchange = Exchange::new(cx, opening.context);
        let outcome = exchange.run(cx, opening.name)?;
        if !exchange.received.is_empty() {
            cx.offer_variable("http_response_header", (&exchange.received).into())?;
        }
        let Response { body, status, lines } = match outcome {
            Ok(response) => response,
            Err(error) => return Ok(Err(error)),
        };
        if status != 101 && !(200..400).contains(&status) {
            exchange.notify(cx, Event::Failure, Some(&lines[0]), status, 0)?;
            if !exchange.options.is_on("ignore_errors") {
                return failure(cat!("HTTP request failed! ", lines[0], "\r\n"));
            }
        }
        if exchange.decodes() && lines.iter().any(|line| is_chunked(line)) {
            filter::create(cx, b"dechunk", None)?
                .map(|filter| body.add_filter(cx, Side::Read, End::Back, filter))
                .transpose()?;
        }
        let mut stream = body.into_stream();
        (stream.position, stream.mode, stream.wrapper_data) =
            (Some(0), opening.mode.into(), Some(exchange.received.into()));
        Ok(Ok(stream))
    }
}

/// Header lines by name. A name that is repeated gets a list.
fn by_name(lines: &Array) -> Array {
    let mut headers = Array::new();
    for line in lines.values().filter_map(Value::as_str) {
        let Some((name, value)) = split_once(line, b':') else {
            headers.push(line);
            continue;
        };
        let value = Value::from(value.trim_ascii_start());
        let earlier = headers
            .get(name)
            .map(|earlier| earlier.as_array().cloned().unwrap_or_else(|| Array::from_iter([earlier.clone()])));
        headers.set(
            name,
            earlier.map_or(value.clone(), |list| list.values().cloned().chain([value]).collect::<Array>().into()),
        );
    }
    headers
}

impl Functions for Natives {
    fn get_headers(cx: &mut Context, url: &Str, associative: bool, context: &Value) -> Result<Option<Array>> {
        let context = context_argument(cx, 3, context)?;
        match Location::argument(cx, url)? {
            Location::Wrapped(wrapper) if wrapper.label() == Http.label() => {}
            _ => return refuse(cx, "This function may only be used against URLs"),
        }
        let mut exchange = Exchange::new(cx, context.as_ref());
        if let Err(error) = exchange.run(cx, url)? {
            return warn_about(cx, url, &cat!("Failed to open stream: ", crate::failure::reason(&error)))
                .map(|()| None);
        }
        Ok(Some(if associative { by_name(&exchange.received) } else { exchange.received }))
    }

    fn http_get_last_response_headers(cx: &mut Context) -> Result<Option<Array>> {
        Ok(cx.request_state::<LastHeaders>().0.clone())
    }

    fn http_clear_last_response_headers(cx: &mut Context) -> Result {
        cx.request_state::<LastHeaders>().0 = None;
        Ok(())
    }
}
