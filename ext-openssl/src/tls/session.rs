//! One side of a connection, over buffers that the host's stream fills and empties.

use std::collections::VecDeque;
use std::io::{self, Read, Write};

use howdah_ext_api::loadable::{Array, Context, NativeState, Result, Str, This};
use openssl::ssl::{self, ErrorCode, SslStream};

use super::settings::Settings;
use super::{Options, Problem, lossy, peer};
use crate::certificates::CertificateObject;
use crate::errors::{attempt, spelled};

howdah_ext_api::declarations!("tls/session");

/// The most that a record holds.
const RECORD_SIZE: usize = 1 << 14;

#[derive(Default)]
struct Buffers {
    received: VecDeque<u8>,
    to_send: Vec<u8>,
}

impl Read for Buffers {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        if self.received.is_empty() { Err(io::ErrorKind::WouldBlock.into()) } else { self.received.read(room) }
    }
}

impl Write for Buffers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.to_send.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Lives in each `Howdah\TlsSession`.
#[derive(Default)]
pub struct Session {
    connection: Option<SslStream<Buffers>>,
    options: Options,
    peer_name: String,
    problems: Vec<Problem>,
}

impl NativeState for Session {}

fn explain(error: &ssl::Error) -> Problem {
    let reasons = Vec::from_iter(error.ssl_error().iter().flat_map(|stack| stack.errors()).map(spelled));
    format!("SSL operation failed with code {}. OpenSSL Error messages:\n{}", error.code().as_raw(), reasons.join("\n"))
}

impl Session {
    fn fed(&mut self, received: &[u8]) -> Option<&mut SslStream<Buffers>> {
        let connection = self.connection.as_mut()?;
        connection.get_mut().received.extend(received);
        Some(connection)
    }

    /// Whether a step worked. If not, keeps its problem.
    fn note(&mut self, outcome: std::result::Result<(), Problem>) -> bool {
        outcome.map_err(|problem| self.problems.push(problem)).is_ok()
    }

    fn negotiate(&mut self, received: &[u8]) -> Option<bool> {
        let Some(connection) = self.fed(received) else { return Some(false) };
        let (outcome, ssl) = (connection.do_handshake(), connection.ssl());
        let (certificate, is_client) = (ssl.peer_certificate(), !ssl.is_server());
        let verdict = match outcome {
            Ok(()) => peer::check(certificate.as_deref(), &self.options, is_client, &self.peer_name),
            Err(error) if error.code() == ErrorCode::WANT_READ => return None,
            Err(error) => Err(explain(&error)),
        };
        Some(self.note(verdict))
    }

    fn decrypt(&mut self, received: &[u8]) -> Option<Vec<u8>> {
        let (connection, mut plain, mut record) = (self.fed(received)?, Vec::new(), [0; RECORD_SIZE]);
        let stop = loop {
            match connection.ssl_read(&mut record) {
                Ok(length) => plain.extend(&record[..length]),
                Err(error) => break error,
            }
        };
        if stop.ssl_error().is_some() {
            self.problems.push(explain(&stop));
        }
        Some(plain).filter(|plain| !plain.is_empty() || stop.code() == ErrorCode::WANT_READ)
    }
}

impl TlsSessionMethods for Natives {
    fn start(cx: &mut Context, this: This<'_, Session>, method: i64, host: &Str, options: &Array) -> Result<bool> {
        let options = Options(options.clone());
        let peer_name = lossy(&options.text("peer_name").unwrap_or_else(|| host.clone())).into_owned();
        let settings =
            Settings { options: &options, is_client: method & 1 != 0, protocols: method, peer_name: &peer_name };
        let connection = settings.connection(cx).and_then(|connection| {
            SslStream::new(connection, Buffers::default()).map_err(|_| "SSL handle creation failure".into())
        });
        let mut session = this.get_mut();
        *session = Session { options, peer_name, ..Session::default() };
        let outcome = connection.map(|connection| session.connection = Some(connection));
        Ok(session.note(outcome))
    }

    fn negotiate(_: &mut Context, this: This<'_, Session>, received: &Str) -> Result<Option<bool>> {
        Ok(this.get_mut().negotiate(received))
    }

    fn decrypt(_: &mut Context, this: This<'_, Session>, received: &Str) -> Result<Option<Str>> {
        Ok(this.get_mut().decrypt(received).as_deref().map(Str::new))
    }

    fn encrypt(_: &mut Context, this: This<'_, Session>, plain: &Str) -> Result<bool> {
        let mut session = this.get_mut();
        let Some(connection) = &mut session.connection else { return Ok(false) };
        let outcome = connection.ssl_write(plain).map(drop).map_err(|error| explain(&error));
        Ok(session.note(outcome))
    }

    fn finish(_: &mut Context, this: This<'_, Session>) -> Result {
        // A connection that has failed has nothing to say.
        this.get_mut().connection.as_mut().map(SslStream::shutdown);
        Ok(())
    }

    fn take_output(_: &mut Context, this: This<'_, Session>) -> Result<Str> {
        let mut session = this.get_mut();
        let output =
            session.connection.as_mut().map(|connection| Str::new(connection.get_mut().to_send.drain(..).as_slice()));
        Ok(output.unwrap_or_default())
    }

    fn take_problems(_: &mut Context, this: This<'_, Session>) -> Result<Array> {
        Ok(this.get_mut().problems.drain(..).collect())
    }

    fn describe(_: &mut Context, this: This<'_, Session>) -> Result<Array> {
        let (session, mut facts) = (this.get(), Array::new());
        let Some(ssl) = session.connection.as_ref().map(SslStream::ssl) else { return Ok(facts) };
        facts.set("protocol", ssl.version_str());
        if let Some(cipher) = ssl.current_cipher() {
            facts.set("cipher_name", cipher.name());
            facts.set("cipher_bits", cipher.bits().secret);
            facts.set("cipher_version", cipher.version());
        }
        ssl.selected_alpn_protocol().inspect(|&protocol| facts.set("alpn_protocol", protocol));
        Ok(facts)
    }

    fn captured(cx: &mut Context, this: This<'_, Session>) -> Result<Array> {
        let (session, mut captured) = (this.get(), Array::new());
        let Some(ssl) = session.connection.as_ref().map(SslStream::ssl) else { return Ok(captured) };
        let Some(own) = ssl.peer_certificate() else { return Ok(captured) };
        let chain = Vec::from_iter(ssl.peer_cert_chain().into_iter().flatten().map(ToOwned::to_owned));
        let [wants_own, wants_chain] =
            ["capture_peer_cert", "capture_peer_cert_chain"].map(|name| session.options.is_on(name, false));
        drop(session);
        if wants_own {
            captured.set("peer_certificate", attempt(cx, |cx| CertificateObject::wrap(cx, own))?);
        }
        if wants_chain {
            let links = attempt(cx, |cx| chain.into_iter().map(|link| CertificateObject::wrap(cx, link)).collect())?;
            captured.set("peer_certificate_chain", links.filter(|links: &Array| !links.is_empty()));
        }
        Ok(captured)
    }
}
