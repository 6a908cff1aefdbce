//! Setting OpenSSL up as a context's options say.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::net::IpAddr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use howdah_ext_api::loadable::{Array, Context, Str};
use openssl::dh::Dh;
use openssl::error::ErrorStack;
use openssl::pkey::PKey;
use openssl::ssl::{
    AlpnError, NameType, Ssl, SslContext, SslContextBuilder, SslMethod, SslOptions, SslVerifyMode, SslVersion,
};
use openssl::x509::X509Name;

use super::{Options, Problem, lossy, peer};

pub const DEFAULT_CIPHERS: &str = "ECDHE-RSA-AES128-GCM-SHA256:ECDHE-ECDSA-AES128-GCM-SHA256:\
    ECDHE-RSA-AES256-GCM-SHA384:ECDHE-ECDSA-AES256-GCM-SHA384:DHE-RSA-AES128-GCM-SHA256:DHE-DSS-AES128-GCM-SHA256:\
    kEDH+AESGCM:ECDHE-RSA-AES128-SHA256:ECDHE-ECDSA-AES128-SHA256:ECDHE-RSA-AES128-SHA:ECDHE-ECDSA-AES128-SHA:\
    ECDHE-RSA-AES256-SHA384:ECDHE-ECDSA-AES256-SHA384:ECDHE-RSA-AES256-SHA:ECDHE-ECDSA-AES256-SHA:\
    DHE-RSA-AES128-SHA256:DHE-RSA-AES128-SHA:DHE-DSS-AES128-SHA256:DHE-RSA-AES256-SHA256:DHE-DSS-AES256-SHA:\
    DHE-RSA-AES256-SHA:AES128-GCM-SHA256:AES256-GCM-SHA384:AES128:AES256:HIGH:!SSLv2:!aNULL:!eNULL:!EXPORT:!DES:!MD5:\
    !RC4:!ADH";
const DEFAULT_DEPTH: i64 = 9;
/// `X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT`.
const SELF_SIGNED: i32 = 18;
/// Each version, with its `STREAM_CRYPTO_PROTO_*`.
const VERSIONS: [(i64, SslVersion); 4] =
    [(8, SslVersion::TLS1), (16, SslVersion::TLS1_1), (32, SslVersion::TLS1_2), (64, SslVersion::TLS1_3)];

type Setup<T = ()> = Result<T, Problem>;

/// Replaces OpenSSL's reasons with a warning.
fn or<T>(outcome: Result<T, ErrorStack>, problem: impl Into<Problem>) -> Setup<T> {
    outcome.map_err(|_| problem.into())
}

fn as_path(name: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(name))
}

/// The `openssl` crate takes only paths that are text without a NUL.
fn usable_path(name: &[u8]) -> Setup<&Path> {
    let is_usable = !name.contains(&0) && str::from_utf8(name).is_ok();
    is_usable.then(|| as_path(name)).ok_or_else(|| format!("Invalid path `{}'", lossy(name)))
}

fn usable_text(text: &[u8]) -> &str {
    str::from_utf8(text).ok().filter(|text| !text.contains('\0')).unwrap_or_default()
}

/// The files of one side's certificate and key.
struct Identity {
    chain: Str,
    key: Str,
}

impl Identity {
    fn of(options: &Options) -> Option<Self> {
        let chain = options.text("local_cert")?;
        Some(Self { key: options.text("local_pk").unwrap_or_else(|| chain.clone()), chain })
    }

    fn install(&self, cx: &mut Context, builder: &mut SslContextBuilder, passphrase: &[u8]) -> Setup {
        let mut reachable = |name| usable_path(name).ok().filter(|_| cx.may_reach(name).unwrap_or(false));
        let chain = reachable(&self.chain).ok_or("Unable to get real path of certificate file")?;
        let key = reachable(&self.key).ok_or("Unable to get real path of private key file")?;
        let advice = "Check that your cafile/capath settings include details of your certificate and its issuer";
        let problem = format!("Unable to set local cert chain file `{}'; {advice}", chain.display());
        or(builder.set_certificate_chain_file(chain), problem)?;
        let (text, problem) = (fs::read(key), format!("Unable to set private key file `{}'", key.display()));
        let supply = |mut room: &mut [u8]| Ok(room.write(passphrase).unwrap_or(0));
        let key = PKey::private_key_from_pem_callback(&text.unwrap_or_default(), supply);
        or(key.and_then(|key| builder.set_private_key(&key)), problem)
    }
}

/// What makes one connection.
pub struct Settings<'a> {
    pub options: &'a Options,
    pub is_client: bool,
    /// The `STREAM_CRYPTO_PROTO_*` bits.
    pub protocols: i64,
    pub peer_name: &'a str,
}

impl Settings<'_> {
    pub fn connection(&self, cx: &mut Context) -> Setup<Ssl> {
        let mut builder = self.context(cx, Identity::of(self.options))?;
        let has_sni = self.options.is_on("SNI_enabled", true);
        if let Some(hosts) = self.options.get("SNI_server_certs").filter(|_| has_sni && !self.is_client) {
            let problem = "SNI_server_certs requires an array mapping host names to cert paths";
            self.choose_by_name(cx, &mut builder, hosts.as_array().ok_or(problem)?)?;
        }
        let mut connection = or(Ssl::new(&builder.build()), "SSL handle creation failure")?;
        if self.is_client {
            connection.set_connect_state();
        } else {
            connection.set_accept_state();
        }
        let name = usable_text(self.peer_name.as_bytes());
        if self.is_client && has_sni && !name.is_empty() && name.parse::<IpAddr>().is_err() {
            or(connection.set_hostname(name), "Failed to set the server's name")?;
        }
        Ok(connection)
    }

    fn context(&self, cx: &mut Context, identity: Option<Identity>) -> Setup<SslContextBuilder> {
        let mut builder = or(SslContext::builder(SslMethod::tls()), "SSL context creation failure")?;
        self.limit_protocols(&mut builder)?;
        self.choose_algorithms(cx, &mut builder)?;
        if self.options.is_on("verify_peer", self.is_client) {
            self.verify_peers(cx, &mut builder)?;
        }
        if let Some(identity) = identity {
            identity.install(cx, &mut builder, &self.options.text("passphrase").unwrap_or_default())?;
        }
        self.options.text("alpn_protocols").map(|list| self.offer_protocols(&mut builder, &list)).transpose()?;
        Ok(builder)
    }

    fn limit_protocols(&self, builder: &mut SslContextBuilder) -> Setup {
        let mut allowed = VERSIONS.iter().filter(|(bit, _)| self.protocols & bit != 0).map(|&(_, version)| version);
        let named = |option| VERSIONS.iter().find(|(bit, _)| self.options.integer(option) == Some(*bit));
        let oldest = named("min_proto_version").map(|entry| entry.1).or(allowed.clone().next());
        let newest = named("max_proto_version").map(|entry| entry.1).or(allowed.next_back());
        let problem = "No usable version of TLS is allowed";
        or(builder.set_min_proto_version(Some(oldest.ok_or(problem)?)), problem)?;
        or(builder.set_max_proto_version(newest), problem)
    }

    fn choose_algorithms(&self, cx: &mut Context, builder: &mut SslContextBuilder) -> Setup {
        let mut switches = SslOptions::ALL - SslOptions::DONT_INSERT_EMPTY_FRAGMENTS;
        switches.set(SslOptions::NO_RENEGOTIATION, !self.is_client);
        switches.set(SslOptions::NO_TICKET, self.options.is_on("no_ticket", false));
        switches.set(SslOptions::NO_COMPRESSION, self.options.is_on("disable_compression", true));
        switches.set(SslOptions::CIPHER_SERVER_PREFERENCE, self.options.is_on("honor_cipher_order", !self.is_client));
        builder.set_options(switches);
        let ciphers = self.options.text("ciphers");
        or(builder.set_cipher_list(ciphers.as_deref().map_or(DEFAULT_CIPHERS, usable_text)), "Failed setting ciphers")?;
        match self.options.integer("security_level") {
            Some(level @ 0..=5) => builder.set_security_level(level as u32),
            Some(_) => return Err("Invalid security level, must be between 0 and 5".into()),
            None => {}
        }
        if let Some(curve) = self.options.text("ecdh_curve").filter(|_| !self.is_client) {
            or(builder.set_groups_list(usable_text(&curve)), "Invalid ecdh_curve specified")?;
        }
        if let Some(name) = self.options.text("dh_param").filter(|_| !self.is_client) {
            let text = fs::read(as_path(&name)).ok().filter(|_| cx.may_reach(&name).unwrap_or(false));
            let parameters = or(Dh::params_from_pem(&text.ok_or("Invalid dh_param")?), "Failed reading DH params")?;
            or(builder.set_tmp_dh(&parameters), "Failed assigning DH params")?;
        }
        Ok(())
    }

    fn verify_peers(&self, cx: &mut Context, builder: &mut SslContextBuilder) -> Setup {
        let mut location = |name: &str| {
            self.options.text(name).or_else(|| cx.setting(&format!("openssl.{name}"))).filter(|path| !path.is_empty())
        };
        match (location("cafile"), location("capath")) {
            (None, None) => or(builder.set_default_verify_paths(), "Unable to set default verify locations")?,
            (file, folder) => {
                let file = file.as_deref().map(usable_path).transpose()?;
                let loaded = builder.load_verify_locations(file, folder.as_deref().map(usable_path).transpose()?);
                or(loaded, format!("failed loading cafile stream: `{}'", file.unwrap_or(Path::new("")).display()))?;
                if let Some(file) = file.filter(|_| !self.is_client) {
                    builder
                        .set_client_ca_list(or(X509Name::load_client_ca_file(file), "SSL: failed loading CA names")?);
                }
            }
        }
        let allows_self_signed = self.options.is_on("allow_self_signed", false);
        let deepest = self.options.integer("verify_depth").unwrap_or(DEFAULT_DEPTH);
        builder.set_verify_callback(SslVerifyMode::PEER, move |is_trusted, chain| {
            (is_trusted || allows_self_signed && chain.error().as_raw() == SELF_SIGNED)
                && i64::from(chain.error_depth()) <= deepest
        });
        Ok(())
    }

    /// Takes the names of application protocols, between commas.
    fn offer_protocols(&self, builder: &mut SslContextBuilder, list: &[u8]) -> Setup {
        let problem = "Failed parsing comma-separated TLS ALPN protocols";
        let own = Vec::from_iter(list.split(|&byte| byte == b',').map(<[u8]>::to_vec));
        let counted =
            |name: &Vec<u8>| Some([&[u8::try_from(name.len()).ok().filter(|&length| length > 0)?], &name[..]].concat());
        let wire = own.iter().map(counted).collect::<Option<Vec<_>>>().ok_or(problem)?.concat();
        if self.is_client {
            return or(builder.set_alpn_protos(&wire), problem);
        }
        builder.set_alpn_select_callback(move |_, offers| {
            let offers = || {
                let mut rest = offers;
                std::iter::from_fn(move || rest.split_off_first().and_then(|&length| rest.split_off(..length.into())))
            };
            own.iter().find_map(|name| offers().find(|offer| offer == name)).ok_or(AlpnError::NOACK)
        });
        Ok(())
    }

    /// Makes a server present the certificate for the host that its client names.
    fn choose_by_name(&self, cx: &mut Context, builder: &mut SslContextBuilder, hosts: &Array) -> Setup {
        let mut contexts = Vec::new();
        for (host, files) in hosts {
            let host = host.as_str().ok_or("SNI_server_certs array requires string host name keys")?;
            let identity = match files.as_str() {
                Some(file) => Some(Identity { chain: file.clone(), key: file.clone() }),
                None => files.into_array().and_then(|files| Identity::of(&Options(files))),
            };
            let identity = identity.ok_or("local_cert not present in the array")?;
            contexts.push((lossy(host).into_owned(), self.context(cx, Some(identity))?.build()));
        }
        builder.set_servername_callback(move |connection, _| {
            let wanted = connection.servername(NameType::HOST_NAME).unwrap_or_default();
            if let Some((_, context)) = contexts.iter().find(|(pattern, _)| peer::fits_pattern(wanted, pattern)) {
                // If the switch fails, the default certificate is presented.
                let _ = connection.set_ssl_context(context);
            }
            Ok(())
        });
        Ok(())
    }
}
