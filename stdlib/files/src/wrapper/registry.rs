//! Which wrapper serves each scheme in this request.

use std::rc::Rc;

use howdah_ext_api::linked::*;

use super::user::UserWrapper;
use super::{Wrapper, data, glob, gzip, http, phar, php};
use crate::failure::refuse;
use crate::location::is_in_scheme;

howdah_ext_api::declarations!("wrapper/registry");

const STREAM_IS_URL: i64 = 1;
const BUILTIN_SCHEMES: [&str; 8] = ["https", "compress.zlib", "php", "file", "glob", "data", "http", "phar"];

/// How a scheme is served.
#[derive(Clone)]
pub enum Served {
    /// By the file system.
    Natively,
    By(Rc<dyn Wrapper>),
    No,
}

fn builtin(scheme: &[u8]) -> Served {
    Served::By(match scheme {
        b"file" => return Served::Natively,
        b"compress.zlib" => Rc::new(gzip::Gzip),
        b"php" => Rc::new(php::Php),
        b"glob" => Rc::new(glob::Glob),
        b"data" => Rc::new(data::Data),
        b"http" | b"https" => Rc::new(http::Http),
        b"phar" => Rc::new(phar::Phar),
        _ => return Served::No,
    })
}

/// The names of the classes that extensions offer as wrappers, by scheme.
fn offered(cx: &mut Context) -> Result<Array> {
    Ok(cx.call_function("Howdah\\services", &["stream_wrapper".into()])?.into_array().unwrap_or_default())
}

/// The schemes that the script has changed, in order.
#[derive(Default)]
pub struct Registry(Vec<(Str, Served)>);

impl Registry {
    /// The registry, with the wrapper that an extension offers for a scheme. Only that extension is opened.
    pub fn with_offered<'a>(cx: &'a mut Context, scheme: &[u8]) -> Result<&'a mut Self> {
        let scheme = Str::new(scheme).to_lower();
        if cx.request_state::<Self>().changed(&scheme).is_none()
            && matches!(builtin(&scheme), Served::No)
            && let Some(name) = offered(cx)?.get(&scheme).and_then(Value::as_str)
            && let Some(class) = cx.find_class(name)?
        {
            cx.request_state::<Self>().set(&scheme, Served::By(Rc::new(UserWrapper { class, is_remote: false })));
        }
        Ok(cx.request_state())
    }

    fn changed(&self, scheme: &[u8]) -> Option<&Served> {
        self.0.iter().find(|(name, _)| **name == *scheme).map(|(_, served)| served)
    }

    fn find_exactly(&self, scheme: &[u8]) -> Served {
        self.changed(scheme).cloned().unwrap_or_else(|| builtin(scheme))
    }

    pub fn find(&self, scheme: &[u8]) -> Served {
        match self.find_exactly(scheme) {
            Served::No => self.find_exactly(&scheme.to_ascii_lowercase()),
            served => served,
        }
    }

    #[inline]
    pub fn for_files(&self) -> Served {
        self.changed(b"file").cloned().unwrap_or(Served::Natively)
    }

    fn forget(&mut self, scheme: &Str) {
        self.0.retain(|(name, _)| name != scheme);
    }

    fn set(&mut self, scheme: &Str, served: Served) {
        self.forget(scheme);
        self.0.push((scheme.clone(), served));
    }
}

impl Functions for Natives {
    fn stream_wrapper_register(cx: &mut Context, protocol: &Str, class: &Str, flags: i64) -> Result<bool> {
        let Some(found) = cx.find_class(class)? else {
            return Err(cx.argument_exception("TypeError", 2, cat!("must be a valid class name, ", class, " given")));
        };
        if !matches!(Registry::with_offered(cx, protocol)?.find_exactly(protocol), Served::No) {
            return refuse(cx, cat!("Protocol ", protocol, ":// is already defined."));
        }
        if !protocol.iter().copied().all(is_in_scheme) {
            let attempt = cat!("Unable to register wrapper class ", cx.class_info(found).name, " to ", protocol, "://");
            return refuse(cx, cat!("Invalid protocol scheme specified. ", attempt));
        }
        let wrapper = UserWrapper { class: found, is_remote: flags & STREAM_IS_URL != 0 };
        cx.request_state::<Registry>().set(protocol, Served::By(Rc::new(wrapper)));
        Ok(true)
    }

    fn stream_wrapper_unregister(cx: &mut Context, protocol: &Str) -> Result<bool> {
        let registry = Registry::with_offered(cx, protocol)?;
        if matches!(registry.find_exactly(protocol), Served::No) {
            return refuse(cx, cat!("Unable to unregister protocol ", protocol, "://"));
        }
        registry.set(protocol, Served::No);
        Ok(true)
    }

    fn stream_wrapper_restore(cx: &mut Context, protocol: &Str) -> Result<bool> {
        if matches!(builtin(protocol), Served::No) {
            return refuse(cx, cat!(protocol, ":// never existed, nothing to restore"));
        }
        if cx.request_state::<Registry>().changed(protocol).is_none() {
            cx.report(Level::NOTICE, cat!(protocol, ":// was never changed, nothing to restore"))?;
        }
        cx.request_state::<Registry>().forget(protocol);
        Ok(true)
    }

    fn stream_get_wrappers(cx: &mut Context) -> Result<Array> {
        let offered = offered(cx)?;
        let registry = cx.request_state::<Registry>();
        let unchanged = BUILTIN_SCHEMES.into_iter().map(Str::from).chain(offered.keys().map(|scheme| scheme.to_str()));
        let unchanged = unchanged.filter(|scheme| registry.changed(scheme).is_none());
        let added = registry.0.iter().filter(|(_, served)| !matches!(served, Served::No));
        Ok(unchanged.chain(added.map(|(scheme, _)| scheme.clone())).collect())
    }
}
