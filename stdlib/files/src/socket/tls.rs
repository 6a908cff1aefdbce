//! TLS on a socket. An extension's service does the cryptography; this module moves its bytes.

use std::cell::RefMut;
use std::io;

use howdah_ext_api::linked::*;

use super::Socket;
use crate::context::{self, Options};
use crate::device::Device;
use crate::failure::{reason, refuse};
use crate::handle::Handle;

/// The most plain text that one record holds.
const RECORD_SIZE: usize = 1 << 14;

/// A socket's secured state.
pub(crate) struct Tls {
    session: Object,
    /// The protocol and cipher, once they are agreed.
    pub(crate) agreement: Option<Array>,
    unsent: Vec<u8>,
    /// How much plain text is in `unsent`. It counts as written once that is out, so the script offers it again.
    unreported: usize,
}

/// The class that does TLS, if an extension offers one.
pub(crate) fn provider(cx: &mut Context) -> Result<Option<Str>> {
    let offers = cx.call_function("Howdah\\services", &["transport_security".into()])?;
    Ok(offers.as_array().and_then(|offers| offers.get("tls")?.as_str()).cloned())
}

fn would_block(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::WouldBlock
}

fn report_problems(cx: &mut Context, session: &Object) -> Result {
    let problems = cx.call_method(session, "takeProblems", &[])?.into_array().unwrap_or_default();
    problems.values().filter_map(Value::as_str).try_for_each(|problem| cx.warn(problem))
}

impl Socket {
    fn send_unsent(&mut self) -> io::Result<()> {
        let Some(mut tls) = self.tls.take() else { return Ok(()) };
        let mut outcome = Ok(());
        while !tls.unsent.is_empty() && outcome.is_ok() {
            outcome = self.write(&tls.unsent).map(|count| drop(tls.unsent.drain(..count)));
        }
        self.tls = Some(tls);
        outcome
    }
}

impl Handle {
    pub(crate) fn socket(&self) -> Option<RefMut<'_, Socket>> {
        RefMut::filter_map(self.state(), |stream| match &mut stream.device {
            Device::Socket(socket) => Some(socket),
            _ => None,
        })
        .ok()
    }

    fn tls(&self) -> Option<RefMut<'_, Tls>> {
        RefMut::filter_map(self.socket()?, |socket| socket.tls.as_deref_mut()).ok()
    }

    /// The session, if the handshake is over.
    pub(crate) fn secured_session(&self) -> Option<Object> {
        self.tls().filter(|tls| tls.agreement.is_some()).map(|tls| tls.session.clone())
    }

    /// Sends what the session has for the peer.
    fn send_records(&self, cx: &mut Context, session: &Object) -> Result<io::Result<()>> {
        let records = cx.call_method(session, "takeOutput", &[])?.to_str(cx)?;
        if let Some(mut tls) = self.tls() {
            tls.unsent.extend_from_slice(&records);
        }
        Ok(self.socket().map_or(Ok(()), |mut socket| socket.send_unsent()))
    }

    /// What the peer has sent, which is nothing once it has gone.
    fn receive_records(&self) -> io::Result<Str> {
        let mut room = [0; 2 * RECORD_SIZE];
        let length = self.socket().map_or(Ok(0), |mut socket| socket.read(&mut room))?;
        Ok(Str::new(&room[..length]))
    }

    fn start_session(&self, cx: &mut Context, method: i64) -> Result<Option<Object>> {
        let host = self.socket().map(|socket| socket.host.clone());
        let class = provider(cx)?.map(|name| cx.find_class(&name)).transpose()?.flatten();
        let (Some(host), Some(class)) = (host, class) else {
            return refuse(cx, "This stream does not support SSL/crypto");
        };
        let (session, context) = (cx.instantiate(class)?, self.peek().context.clone());
        let options = Options::of(cx, context.as_ref(), "ssl").into_values();
        if !cx.call_method(&session, "start", &[method.into(), host.into(), options.into()])?.to_bool() {
            return report_problems(cx, &session).map(|()| None);
        }
        if let Some(mut socket) = self.socket() {
            let tls = Tls { session: session.clone(), agreement: None, unsent: Vec::new(), unreported: 0 };
            socket.tls = Some(Box::new(tls));
        }
        Ok(Some(session))
    }

    fn shake_hands(&self, cx: &mut Context, session: &Object) -> Result<Option<bool>> {
        let mut received = Str::empty();
        loop {
            let verdict = cx.call_method(session, "negotiate", &[received.into()])?.as_bool();
            let sent = self.send_records(cx, session)?;
            if verdict.is_some() {
                return report_problems(cx, session).map(|()| verdict);
            }
            received = match sent.and_then(|()| self.receive_records()) {
                Ok(received) if received.is_empty() => return Ok(Some(false)),
                Ok(received) => received,
                Err(error) if would_block(&error) => return Ok(None),
                Err(error) if error.kind() == io::ErrorKind::TimedOut => {
                    return cx.warn("SSL: Handshake timed out").map(|()| Some(false));
                }
                Err(error) => return cx.warn(cat!("SSL: ", reason(&error))).map(|()| Some(false)),
            };
        }
    }

    /// Starts or goes on with a handshake by a `STREAM_CRYPTO_METHOD_*`. `None` if that would block.
    pub fn secure(&self, cx: &mut Context, method: i64) -> Result<Option<bool>> {
        if self.secured_session().is_some() {
            return refuse(cx, "SSL/TLS already set-up for this stream").map(Some);
        }
        let begun = self.tls().map(|tls| tls.session.clone());
        let Some(session) = begun.map_or_else(|| self.start_session(cx, method), |begun| Ok(Some(begun)))? else {
            return Ok(Some(false));
        };
        cx.flush_output();
        let Some(is_secure) = self.shake_hands(cx, &session)? else { return Ok(None) };
        let (captured, context) = (cx.call_method(&session, "captured", &[])?, self.peek().context.clone());
        context::store_options(cx, context.as_ref(), "ssl", &captured.into_array().unwrap_or_default());
        if is_secure {
            let agreement = cx.call_method(&session, "describe", &[])?.into_array();
            self.tls().into_iter().for_each(|mut tls| tls.agreement = agreement.clone());
            // Data may have come with the handshake, where `stream_select` would not see it.
            self.supply_decrypted(cx, &session, Str::empty())?;
        } else {
            self.socket().map(|mut socket| socket.tls.take());
        }
        Ok(Some(is_secure))
    }

    /// Tells the peer that TLS ends.
    pub(crate) fn stop_securing(&self, cx: &mut Context) -> Result {
        let Some(session) = self.secured_session() else { return Ok(()) };
        cx.call_method(&session, "finish", &[])?;
        // The peer may be gone already.
        let _ = self.send_records(cx, &session)?;
        self.socket().map(|mut socket| socket.tls.take());
        Ok(())
    }

    /// Buffers what some records hold, and gives its length. `None` once the session has ended.
    fn supply_decrypted(&self, cx: &mut Context, session: &Object, records: Str) -> Result<Option<usize>> {
        let plain = cx.call_method(session, "decrypt", &[records.into()])?.into_str();
        plain.as_ref().inspect(|plain| self.state().supply(plain));
        self.state().is_exhausted = plain.is_none();
        report_problems(cx, session).map(|()| plain.map(|plain| plain.len()))
    }

    /// Buffers more plain text. Gives how much came, or `None` after an error.
    pub(crate) fn fill_secured(&self, cx: &mut Context, session: &Object) -> Result<Option<usize>> {
        let mut records = Str::empty();
        loop {
            match self.supply_decrypted(cx, session, records)? {
                Some(0) => {}
                count => return Ok(count.or(Some(0))),
            }
            // A failure to send shows again in the read.
            let _ = self.send_records(cx, session)?;
            records = match self.receive_records() {
                Ok(records) if !records.is_empty() => records,
                Err(error) if would_block(&error) => return Ok(Some(0)),
                Err(error) if error.kind() == io::ErrorKind::TimedOut => return Ok(None),
                ending => {
                    self.state().is_exhausted = true;
                    return ending.map_or_else(|error| refuse(cx, cat!("SSL: ", reason(&error))), |_| Ok(Some(0)));
                }
            };
        }
    }

    /// Gives how many bytes were taken, or `None` after an error.
    pub(crate) fn write_secured(&self, cx: &mut Context, session: &Object, bytes: &[u8]) -> Result<Option<usize>> {
        let mut written = 0;
        while written < bytes.len() {
            let mut length = self.tls().map_or(0, |mut tls| std::mem::take(&mut tls.unreported));
            if length == 0 {
                length = RECORD_SIZE.min(bytes.len() - written);
                if !cx.call_method(session, "encrypt", &[bytes[written..][..length].into()])?.to_bool() {
                    return report_problems(cx, session).map(|()| None);
                }
            }
            if let Err(error) = self.send_records(cx, session)? {
                self.tls().into_iter().for_each(|mut tls| tls.unreported = length);
                if written == 0 && !would_block(&error) {
                    return refuse(cx, cat!("SSL: ", reason(&error)));
                }
                break;
            }
            written = bytes.len().min(written + length);
        }
        self.state().advance(written);
        Ok(Some(written))
    }
}
