//! The classic DOM classes, and those of the `Dom` namespace.

use howdah_ext_api::loadable::*;

use crate::binding::{Flavor, Kind};

#[macro_use]
mod members;

pub(crate) mod attributes;
pub(crate) mod character_data;
mod comparison;
pub(crate) mod debug;
pub(crate) mod document;
pub(crate) mod dtd;
pub(crate) mod element;
mod error;
pub(crate) mod fragment;
pub(crate) mod implementation;
mod insertion;
pub(crate) mod list;
pub(crate) mod living;
pub(crate) mod loading;
pub(crate) mod names;
pub(crate) mod namespace_node;
pub(crate) mod node;
pub(crate) mod wrapper;
pub(crate) mod xpath;

howdah_ext_api::declarations!("dom/mod");

impl Functions for Natives {
    fn dom_import_simplexml(cx: &mut Context, object: &Object) -> Result<Value> {
        match wrapper::import(object).filter(|node| matches!(node.kind(), Kind::Element | Kind::Attribute)) {
            Some(node) if node.flavor() != Flavor::Classic => {
                Err(cx.argument_exception("TypeError", 1, "must not be already imported as a Dom\\Node"))
            }
            Some(node) => wrapper::wrap(cx, node).map(Value::from),
            None => Err(cx.argument_exception("TypeError", 1, "is not a valid node type")),
        }
    }
}
