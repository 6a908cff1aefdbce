//! `http://`: one request for each stream, on a connection of its own.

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
use crate::socket::{Endpoint, Role, default_timeout};

howdah_ext_api::declarations!("wrapper/http");

const DEFAULT_REDIRECTS: i64 = 20;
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
    credentials: Option<&'a [u8]>,
    /// With any port.
    host: &'a [u8],
    /// With any query.
    path: &'a [u8],
}

impl<'a> Target<'a> {
    fn of(url: &'a [u8]) -> Option<Self> {
        let (_, rest) = split_url(url).filter(|(scheme, _)| scheme.eq_ignore_ascii_case(b"http"))?;
        let rest = split_once(rest, b'#').map_or(rest, |(rest, _)| rest);
        let (authority, path) = rest.split_at(memchr::memchr2(b'/', b'?', rest).unwrap_or(rest.len()));
        let at = memchr::memrchr(b'@', authority);
        let host = &authority[at.map_or(0, |at| at + 1)..];
        // A control character would let a URL write headers of its own.
        let is_valid = !host.is_empty() && !rest.iter().any(u8::is_ascii_control);
        is_valid.then(|| Self { credentials: at.map(|at| &authority[..at]), host, path })
    }

    fn address(&self) -> Vec<u8> {
        let has_port = self.host.contains(&b':') && !self.host.ends_with(b"]");
        cat!("tcp://", self.host, if has_port { "" } else { ":80" })
    }

    /// Where a `Location` header leads from here.
    fn follow(&self, location: &[u8]) -> Vec<u8> {
        let path = split_once(self.path, b'?').map_or(self.path, |(path, _)| path);
        match location {
            _ if split_url(location).is_some() => location.into(),
            [b'/', b'/', ..] => cat!("http:", location),
            [b'/', ..] => cat!("http://", self.host, location),
            _ => cat!("http://", self.host, &path[..memchr::memrchr(b'/', path).unwrap_or(0)], "/", location),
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
        let origin = if self.options.is_on("request_fulluri") { cat!("http://", target.host) } else { Vec::new() };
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
            ("Host", Some(target.host.strip_suffix(b":80").unwrap_or(target.host).into())),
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
        self.headers.iter().for_each(|line| text.extend(cat!(line, "\r\n")));
        if self.content.is_some() && lacks("Content-Type") {
            cx.report(Level::NOTICE, "Content-type not specified assuming application/x-www-form-urlencoded")?;
            text.extend(b"Content-Type: application/x-www-form-urlencoded\r\n");
        }
        Ok(cat!(text, "\r\n", content))
    }

    fn send(&mut self, cx: &mut Context, target: &Target<'_>) -> Result<io::Result<Response>> {
        let address = self.options.text("proxy").map_or_else(|| target.address(), |proxy| proxy.to_vec());
        let timeout = self.options.get("timeout").map_or_else(|| default_timeout(cx), Value::to_float_silently);
        let mut stream = match Endpoint::parse(cx, &address)?
            .and_then(|endpoint| endpoint.open(cx, Role::Client(timeout), self.context))
        {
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
        let Response { body, status, lines } = match exchange.run(cx, opening.name)? {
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
