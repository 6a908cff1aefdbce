//! `DOMImplementation`.

use howdah_ext_api::loadable::*;

use super::error::{Fault, insist};
use super::names::{self, filled};
use super::wrapper::{HasNode, wrap};
use crate::binding::Document;
use crate::libxml;

howdah_ext_api::declarations!("dom/implementation");

pub fn has_feature(feature: &[u8], version: &[u8]) -> bool {
    feature.eq_ignore_ascii_case(b"xml") && matches!(version, b"" | b"1.0" | b"2.0")
        || feature.eq_ignore_ascii_case(b"core") && version == b"1.0"
}

impl DOMImplementationMethods for Natives {
    fn has_feature(_: &mut Context, _: &Object, feature: &Str, version: &Str) -> Result<bool> {
        Ok(has_feature(feature, version))
    }

    fn create_document_type(
        cx: &mut Context,
        _: &Object,
        name: &Str,
        public_id: &Str,
        system_id: &Str,
    ) -> Result<Value> {
        libxml::require_filled(cx, 1, name)?;
        if libxml::has_encoded_nul(cx, name)? {
            return Ok(false.into());
        }
        let dtd = Document::placeholder().create_dtd(name, filled(Some(public_id)), filled(Some(system_id)));
        wrap(cx, dtd).map(Value::from)
    }

    fn create_document(
        cx: &mut Context,
        _: &Object,
        uri: Option<&Str>,
        name: &Str,
        dtd: Option<&Object>,
    ) -> Result<Object> {
        let document = Document::new(b"1.0");
        let dtd = dtd.map(|dtd| dtd.node(cx)).transpose()?;
        insist(cx, Fault::WrongDocument.unless(dtd.as_ref().is_none_or(|dtd| dtd.document().is_placeholder())))?;
        let root = filled(Some(name)).map(|name| names::create_element(&document, filled(uri), name));
        let root = insist(cx, root.transpose())?;
        dtd.iter().chain(&root).for_each(|child| _ = document.append(child));
        wrap(cx, document.into_node())
    }
}
