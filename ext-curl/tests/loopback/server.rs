//! A small HTTP/1.1 server, with or without TLS, that lasts as long as the test.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::{Arc, Barrier, LazyLock};
use std::{fs, thread};

use openssl::asn1::Asn1Time;
use openssl::ec::{EcGroup, EcKey};
use openssl::error::ErrorStack;
use openssl::hash::MessageDigest;
use openssl::nid::Nid;
use openssl::pkey::{PKey, Private};
use openssl::ssl::{SslAcceptor, SslMethod};
use openssl::x509::extension::SubjectAlternativeName;
use openssl::x509::{X509, X509Name};

/// `/meet` answers only once three requests are waiting, which proves that they are concurrent.
static MEETING: LazyLock<Barrier> = LazyLock::new(|| Barrier::new(3));

/// Returns the port.
pub fn start_http() -> u16 {
    listen(|connection| _ = serve(connection))
}

/// Returns the port, and writes the server's self-signed certificate to a file.
pub fn start_https(certificate_file: &Path) -> u16 {
    let (key, certificate) = identity().unwrap();
    fs::write(certificate_file, certificate.to_pem().unwrap()).unwrap();
    let mut acceptor = SslAcceptor::mozilla_intermediate_v5(SslMethod::tls()).unwrap();
    acceptor.set_private_key(&key).unwrap();
    acceptor.set_certificate(&certificate).unwrap();
    let acceptor = acceptor.build();
    listen(move |connection| _ = acceptor.accept(connection).map(serve))
}

fn identity() -> Result<(PKey<Private>, X509), ErrorStack> {
    let key = PKey::from_ec_key(EcKey::generate(&*EcGroup::from_curve_name(Nid::X9_62_PRIME256V1)?)?)?;
    let mut name = X509Name::builder()?;
    name.append_entry_by_text("CN", "loopback")?;
    let name = name.build();
    let mut certificate = X509::builder()?;
    certificate.set_version(2)?;
    certificate.set_subject_name(&name)?;
    certificate.set_issuer_name(&name)?;
    certificate.set_pubkey(&key)?;
    certificate.set_not_before(&*Asn1Time::days_from_now(0)?)?;
    certificate.set_not_after(&*Asn1Time::days_from_now(1)?)?;
    let address = SubjectAlternativeName::new().ip("127.0.0.1").build(&certificate.x509v3_context(None, None))?;
    certificate.append_extension(address)?;
    certificate.sign(&key, MessageDigest::sha256())?;
    Ok((key, certificate.build()))
}

fn listen(handle: impl Fn(TcpStream) + Send + Sync + 'static) -> u16 {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = listener.local_addr().unwrap().port();
    let handle = Arc::new(handle);
    thread::spawn(move || {
        for connection in listener.incoming().flatten() {
            let handle = Arc::clone(&handle);
            thread::spawn(move || handle(connection));
        }
    });
    port
}

fn serve(connection: impl Read + Write) -> io::Result<()> {
    let mut connection = BufReader::new(connection);
    loop {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            if connection.read_line(&mut head)? == 0 {
                return Ok(());
            }
        }
        if header(&head, "Expect").is_some() {
            connection.get_mut().write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
        }
        let mut body = vec![0; header(&head, "Content-Length").map_or(0, |length| length.parse().unwrap())];
        connection.read_exact(&mut body)?;
        let Some((status, body)) = respond(&head, body) else { continue };
        let head = format!("HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\n\r\n", body.len());
        connection.get_mut().write_all(&[head.as_bytes(), &body].concat())?;
    }
}

fn header<'a>(head: &'a str, name: &str) -> Option<&'a str> {
    head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
}

/// The status, with any extra headers, and the body.
fn respond(head: &str, body: Vec<u8>) -> Option<(&'static str, Vec<u8>)> {
    let target = head.split(' ').nth(1)?;
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    Some(match path {
        "/hello" => ("200 OK", "hello".into()),
        "/echo" => ("200 OK", [head.as_bytes(), &body].concat()),
        "/body" => ("200 OK", body),
        "/bytes" => ("200 OK", vec![b'x'; query.parse().ok()?]),
        "/redirect" => ("302 Found\r\nLocation: /hello", Vec::new()),
        "/cookie" => ("200 OK\r\nSet-Cookie: flavour=oat", header(head, "Cookie").unwrap_or("none").into()),
        "/meet" => {
            MEETING.wait();
            ("200 OK", query.into())
        }
        "/silence" => return None,
        _ => ("404 Not Found", "missing".into()),
    })
}
