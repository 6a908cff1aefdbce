//! What is asked of a peer's certificate beyond a trusted chain.

use howdah_ext_api::loadable::{Value, View};
use openssl::nid::Nid;
use openssl::x509::X509Ref;

use super::{Options, Problem};
use crate::{digests, libcrypto};

/// Whether a host's name fits a pattern whose first label may hold a `*`.
pub fn fits_pattern(name: &str, pattern: &str) -> bool {
    let (name, pattern) = (name.to_ascii_lowercase(), pattern.to_ascii_lowercase());
    let starred = pattern.split_once('*').filter(|(prefix, _)| !prefix.contains('.'));
    let covered = starred.and_then(|(prefix, suffix)| name.strip_prefix(prefix)?.strip_suffix(suffix));
    name == pattern || covered.is_some_and(|covered| !covered.contains('.'))
}

fn has_digest(certificate: &X509Ref, algorithm: &[u8], expected: &[u8]) -> bool {
    let digest = digests::by_name(algorithm).ok().and_then(|algorithm| certificate.digest(algorithm).ok());
    digest.is_some_and(|digest| digests::present(&digest, false).eq_ignore_ascii_case(expected))
}

fn has_fingerprint(certificate: &X509Ref, expected: &Value) -> bool {
    match expected.view() {
        View::Str(digest) => has_digest(certificate, if digest.len() == 32 { b"md5" } else { b"sha1" }, digest),
        View::Array(digests) if !digests.is_empty() => digests.iter().all(|(algorithm, digest)| {
            algorithm.as_str().zip(digest.as_str()).is_some_and(|(name, digest)| has_digest(certificate, name, digest))
        }),
        _ => false,
    }
}

fn check_name(certificate: &X509Ref, expected: &str) -> Result<(), Problem> {
    if libcrypto::is_issued_for(certificate, expected) {
        return Ok(());
    }
    let common_name = certificate.subject_name().entries_by_nid(Nid::COMMONNAME).next();
    Err(match common_name.and_then(|entry| entry.data().to_string().ok()) {
        Some(name) => format!("Peer certificate CN=`{name}' did not match expected CN=`{expected}'"),
        None => "Unable to locate peer certificate CN".into(),
    })
}

/// Applies the options that concern the peer, once OpenSSL has accepted its chain.
pub fn check(certificate: Option<&X509Ref>, options: &Options, is_client: bool, name: &str) -> Result<(), Problem> {
    let (checks_name, fingerprint) = (options.is_on("verify_peer_name", is_client), options.get("peer_fingerprint"));
    let Some(certificate) = certificate else {
        let is_required = checks_name || fingerprint.is_some() || options.is_on("verify_peer", is_client);
        return if is_required { Err("Could not get peer certificate".into()) } else { Ok(()) };
    };
    if fingerprint.is_some_and(|expected| !has_fingerprint(certificate, &expected)) {
        return Err("peer_fingerprint match failure".into());
    }
    if checks_name { check_name(certificate, name) } else { Ok(()) }
}
