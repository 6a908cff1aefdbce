//! `DOMDocumentFragment`.

use howdah_ext_api::loadable::*;

use super::error::{Fault, settle};
use super::insertion::is_read_only;
use super::wrapper::*;
use crate::binding::{Document, Node, Style, session};

howdah_ext_api::declarations!("dom/fragment");

impl DOMDocumentFragmentMethods for Natives {
    parent_node_members!();

    fn construct(_: &mut Context, this: Dom) -> Result {
        this.bind(Document::placeholder().create_fragment());
        Ok(())
    }

    fn append_xml(cx: &mut Context, this: Dom, markup: &Str) -> Result<bool> {
        let fragment = this.node(cx)?;
        if settle(cx, &fragment, Fault::NoModification.unless(!is_read_only(&fragment)))?.is_none() {
            return Ok(false);
        }
        let nodes = session::run(cx, Style::Plain, || fragment.document().parse_fragment(markup))?;
        Ok(nodes.is_some_and(|nodes| nodes.iter().all(|node| fragment.append(node))))
    }
}
