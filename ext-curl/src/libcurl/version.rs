//! What the loaded libcurl says about itself.

use super::{bytes, sys};

/// The fields of `curl_version_info_data`. A library that is not built in has an empty version.
pub struct Version {
    pub age: u32,
    pub number: u32,
    pub text: &'static [u8],
    pub host: &'static [u8],
    pub features: i32,
    pub protocols: Vec<&'static [u8]>,
    pub ssl: &'static [u8],
    pub zlib: &'static [u8],
    pub ares: &'static [u8],
    pub ares_number: i32,
    pub idn: &'static [u8],
    pub iconv_number: i32,
    pub ssh: &'static [u8],
    pub brotli: &'static [u8],
    pub brotli_number: u32,
}

impl Version {
    pub fn current() -> Self {
        // SAFETY: the record and its strings are static, the protocols end with null, and 7.57 had all these fields.
        unsafe {
            let data = &*sys::curl_version_info(sys::CURLVERSION_NOW);
            let text = |pointer| bytes(pointer).unwrap_or_default();
            Self {
                age: data.age,
                number: data.version_num,
                text: text(data.version),
                host: text(data.host),
                features: data.features,
                protocols: (0..).map_while(|index| bytes(*data.protocols.add(index))).collect(),
                ssl: text(data.ssl_version),
                zlib: text(data.libz_version),
                ares: text(data.ares),
                ares_number: data.ares_num,
                idn: text(data.libidn),
                iconv_number: data.iconv_ver_num,
                ssh: text(data.libssh_version),
                brotli: text(data.brotli_version),
                brotli_number: data.brotli_ver_num,
            }
        }
    }
}
