//! `curl_version`.

use howdah_ext_api::loadable::{Array, Context, Result};

use crate::libcurl::Version;

howdah_ext_api::declarations!("version");

/// Each feature's name and bit.
const FEATURES: &[(&str, u32)] = &[
    ("AsynchDNS", 7),
    ("CharConv", 12),
    ("Debug", 6),
    ("GSS-Negotiate", 5),
    ("IDN", 10),
    ("IPv6", 0),
    ("krb4", 1),
    ("Largefile", 9),
    ("libz", 3),
    ("NTLM", 4),
    ("NTLMWB", 15),
    ("SPNEGO", 8),
    ("SSL", 2),
    ("SSPI", 11),
    ("TLS-SRP", 14),
    ("HTTP2", 16),
    ("GSSAPI", 17),
    ("KERBEROS5", 18),
    ("UNIX_SOCKETS", 19),
    ("PSL", 20),
    ("HTTPS_PROXY", 21),
    ("MULTI_SSL", 22),
    ("BROTLI", 23),
    ("ALTSVC", 24),
    ("HTTP3", 25),
    ("UNICODE", 27),
    ("ZSTD", 26),
    ("HSTS", 28),
    ("GSASL", 29),
];

impl Functions for Natives {
    fn curl_version(_: &mut Context) -> Result<Option<Array>> {
        let version = Version::current();
        let mut features = Array::new();
        FEATURES.iter().for_each(|&(name, bit)| features.set(name, (version.features >> bit) & 1 == 1));

        let mut fields = Array::new();
        fields.set("version_number", version.number);
        fields.set("age", version.age);
        fields.set("features", version.features);
        fields.set("feature_list", features);
        fields.set("ssl_version_number", 0);
        fields.set("version", version.text);
        fields.set("host", version.host);
        fields.set("ssl_version", version.ssl);
        fields.set("libz_version", version.zlib);
        fields.set("protocols", Array::from_iter(version.protocols));
        fields.set("ares", version.ares);
        fields.set("ares_num", version.ares_number);
        fields.set("libidn", version.idn);
        fields.set("iconv_ver_num", version.iconv_number);
        fields.set("libssh_version", version.ssh);
        fields.set("brotli_ver_num", version.brotli_number);
        fields.set("brotli_version", version.brotli);
        Ok(Some(fields))
    }
}
