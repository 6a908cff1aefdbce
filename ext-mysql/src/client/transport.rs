//! The socket under a connection, with or without TLS.

use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use openssl::error::ErrorStack;
use openssl::ssl::{SslConnector, SslFiletype, SslMethod, SslStream, SslVerifyMode};
use openssl::x509::store::X509StoreBuilder;

use super::{Error, Result};

/// Where a server listens.
#[derive(Clone, PartialEq)]
pub enum Address {
    Tcp { host: String, port: u16 },
    Unix(PathBuf),
}

impl Default for Address {
    /// The socket of a local server: where Linux distributions put it, or else where MySQL's own builds do.
    fn default() -> Self {
        let packaged = PathBuf::from("/var/run/mysqld/mysqld.sock");
        Self::Unix(if packaged.exists() { packaged } else { "/tmp/mysql.sock".into() })
    }
}

/// How to set up TLS.
#[derive(Clone, Default, PartialEq)]
pub struct Tls {
    pub key: Option<PathBuf>,
    pub certificate: Option<PathBuf>,
    pub authority: Option<PathBuf>,
    pub authority_folder: Option<PathBuf>,
    pub ciphers: Option<String>,
    /// By default the server is verified if anything else is set.
    pub verifies: Option<bool>,
}

impl Tls {
    pub fn is_configured(&self) -> bool {
        *self != Self { verifies: self.verifies, ..Self::default() }
    }

    fn connector(&self) -> std::result::Result<SslConnector, ErrorStack> {
        let mut builder = SslConnector::builder(SslMethod::tls_client())?;
        if self.authority.is_some() || self.authority_folder.is_some() {
            // Whoever names authorities trusts those alone, and not the system's as well.
            builder.set_cert_store(X509StoreBuilder::new()?.build());
            builder.load_verify_locations(self.authority.as_deref(), self.authority_folder.as_deref())?;
        }
        if let Some(certificate) = &self.certificate {
            builder.set_certificate_chain_file(certificate)?;
            builder.set_private_key_file(self.key.as_ref().unwrap_or(certificate), SslFiletype::PEM)?;
        }
        self.ciphers.iter().try_for_each(|ciphers| builder.set_cipher_list(ciphers))?;
        if !self.verifies.unwrap_or_else(|| self.is_configured()) {
            builder.set_verify(SslVerifyMode::NONE);
        }
        Ok(builder.build())
    }
}

#[derive(Debug, Default)]
pub enum Transport {
    #[default]
    Closed,
    Tcp(TcpStream),
    Unix(UnixStream),
    Tls(Box<SslStream<Transport>>),
}

impl Transport {
    pub fn open(address: &Address, timeout: Option<Duration>) -> Result<Self> {
        let (host, port) = match address {
            Address::Unix(path) => {
                return UnixStream::connect(path).map(Self::Unix).map_err(|cause| Error::unreachable(&cause));
            }
            Address::Tcp { host, port } => (host.trim_matches(['[', ']']), *port),
        };
        let candidates = (host, port).to_socket_addrs().map_err(|cause| {
            let cause = cause.to_string();
            let reason = cause.rsplit(": ").next().unwrap_or_default();
            Error::client(2002, format!("php_network_getaddresses: getaddrinfo for {host} failed: {reason}"))
        })?;
        let mut failure = io::ErrorKind::AddrNotAvailable.into();
        for candidate in candidates {
            let stream = match timeout {
                Some(timeout) => TcpStream::connect_timeout(&candidate, timeout),
                None => TcpStream::connect(candidate),
            };
            match stream.and_then(|stream| stream.set_nodelay(true).map(|()| stream)) {
                Ok(stream) => return Ok(Self::Tcp(stream)),
                Err(cause) => failure = cause,
            }
        }
        Err(Error::unreachable(&failure))
    }

    pub fn secure(self, tls: &Tls, address: &Address) -> Result<Self> {
        let host = if let Address::Tcp { host, .. } = address { host.trim_matches(['[', ']']) } else { "localhost" };
        let stream = tls.connector().ok().and_then(|connector| connector.connect(host, self).ok());
        stream.map(Box::new).map(Self::Tls).ok_or_else(|| Error::client(2002, "Cannot connect to MySQL using SSL"))
    }

    pub fn set_read_timeout(&self, timeout: Option<Duration>) -> io::Result<()> {
        match self {
            Self::Closed => Ok(()),
            Self::Tcp(stream) => stream.set_read_timeout(timeout),
            Self::Unix(stream) => stream.set_read_timeout(timeout),
            Self::Tls(stream) => stream.get_ref().set_read_timeout(timeout),
        }
    }

    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        match self {
            Self::Closed => None,
            Self::Tcp(stream) => Some(stream.as_fd()),
            Self::Unix(stream) => Some(stream.as_fd()),
            Self::Tls(stream) => stream.get_ref().descriptor(),
        }
    }

    fn stream(&mut self) -> io::Result<&mut dyn Duplex> {
        Ok(match self {
            Self::Closed => return Err(io::ErrorKind::NotConnected.into()),
            Self::Tcp(stream) => stream,
            Self::Unix(stream) => stream,
            Self::Tls(stream) => stream,
        })
    }
}

trait Duplex: Read + Write {}

impl<T: Read + Write> Duplex for T {}

impl Read for Transport {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.stream()?.read(buffer) {
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                result => return result,
            }
        }
    }
}

impl Write for Transport {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
