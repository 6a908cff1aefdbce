//! The settings for new keys, requests and certificates: a script's options, over the `req` section of a file.

use std::ffi::CString;
use std::os::unix::ffi::OsStringExt;

use howdah_ext_api::loadable::{Array, Context, Value};
use openssl::hash::MessageDigest;
use openssl::pkey::{Id, PKeyRef, Private};

use crate::digests;
use crate::errors::{Attempt, Failure};
use crate::libcrypto::{self, Configuration, Signer};

pub struct Settings {
    pub file: Configuration,
    options: Array,
    section: Vec<(Vec<u8>, Vec<u8>)>,
}

fn default_path() -> Vec<u8> {
    let named = ["OPENSSL_CONF", "SSLEAY_CONF"].into_iter().find_map(std::env::var_os).map(OsStringExt::into_vec);
    let [.., area] = libcrypto::default_locations();
    named.unwrap_or_else(|| [&area[..], b"/openssl.cnf"].concat())
}

impl Settings {
    pub fn load(cx: &mut Context, options: Option<&Array>) -> Attempt<Self> {
        let options = options.cloned().unwrap_or_default();
        let text = |name| options.get(name).and_then(Value::into_str);
        let path = match text("config") {
            Some(path) => cx.may_reach(&path)?.then(|| path.to_vec()).ok_or(Failure::Quiet)?,
            None => default_path(),
        };
        let file = Configuration::load(&CString::new(path).map_err(|_| Failure::Quiet)?)?;
        let section = file.section(text("config_section_name").as_deref().unwrap_or(b"req"));
        Ok(Self { file, options, section })
    }

    /// A value in the file's section.
    pub fn configured(&self, name: &str) -> Option<&[u8]> {
        self.section.iter().find(|(own, _)| own == name.as_bytes()).map(|(_, value)| &value[..])
    }

    fn chosen(&self, option: &str, name: &str) -> Option<Vec<u8>> {
        let given = self.options.get(option).and_then(Value::into_str);
        given.as_deref().or_else(|| self.configured(name)).map(<[u8]>::to_vec)
    }

    /// The name of the section that holds some extensions.
    pub fn extensions(&self, name: &str) -> Option<CString> {
        CString::new(self.chosen(name, name)?).ok()
    }

    /// The script's options, with the file's size for a key.
    pub fn key_options(&self) -> Array {
        let mut options = self.options.clone();
        let bits = self.configured("default_bits").and_then(|bits| str::from_utf8(bits).ok()?.parse::<i64>().ok());
        if let Some(bits) = bits.filter(|_| !options.contains_key("private_key_bits")) {
            options.set("private_key_bits", bits);
        }
        options
    }

    pub fn signer<'a>(&self, key: &'a PKeyRef<Private>) -> Signer<'a> {
        let digest = self.chosen("digest_alg", "default_md").and_then(|name| digests::by_name(&name).ok());
        Signer(key, (![Id::ED25519, Id::ED448].contains(&key.id())).then(|| digest.unwrap_or(MessageDigest::sha256())))
    }
}
