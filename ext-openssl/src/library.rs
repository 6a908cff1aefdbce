//! The library itself: its version, its errors, its default paths and its random numbers.

use howdah_ext_api::loadable::{Array, Context, Ref, Result, Str, Value};

use crate::errors::Queue;
use crate::libcrypto;

howdah_ext_api::declarations!("library");

impl Constants for Natives {
    fn openssl_version_text(_: &mut Context) -> Result<Value> {
        Ok(openssl::version::version().into())
    }

    fn openssl_default_stream_ciphers(_: &mut Context) -> Result<Value> {
        Ok(crate::tls::DEFAULT_CIPHERS.into())
    }

    fn openssl_version_number(_: &mut Context) -> Result<Value> {
        Ok(openssl::version::number().into())
    }
}

impl Functions for Natives {
    fn openssl_error_string(cx: &mut Context) -> Result<Option<Str>> {
        Ok(Queue::next(cx).as_deref().map(Str::from))
    }

    fn openssl_random_pseudo_bytes(cx: &mut Context, length: i64, is_strong: Option<&Ref>) -> Result<Str> {
        if length <= 0 {
            return Err(cx.argument_error(1, "must be greater than 0"));
        }
        if length > i32::MAX.into() {
            return Err(cx.argument_error(1, "must be less than 2147483648"));
        }
        let mut bytes = vec![0; cx.reserve(length as usize, 1)?];
        openssl::rand::rand_bytes(&mut bytes).map_err(|_| cx.error("Exception", "Error reading from source device"))?;
        if let Some(is_strong) = is_strong {
            cx.assign(is_strong, Value::TRUE)?;
        }
        Ok(Str::new(&bytes))
    }

    fn openssl_get_cert_locations(cx: &mut Context) -> Result<Array> {
        let names = ["cert_file", "cert_file_env", "cert_dir", "cert_dir_env", "private_dir", "default_cert_area"];
        let mut locations = Array::new();
        for (name, path) in names.into_iter().zip(libcrypto::default_locations()) {
            locations.set(format!("default_{name}").as_str(), path);
        }
        locations.set("ini_cafile", cx.setting("openssl.cafile").unwrap_or_default());
        locations.set("ini_capath", cx.setting("openssl.capath").unwrap_or_default());
        Ok(locations)
    }
}
