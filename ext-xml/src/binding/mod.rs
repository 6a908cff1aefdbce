//! A safe face on libxml2. All of the crate's `unsafe` is here, and nothing here knows a PHP class.
//!
//! # Who owns a node
//!
//! A [`Node`] is a counted handle, whose count is in the node's `_private` field. These rules keep every pointer valid:
//!
//! 1. Every node has a document, and a node with handles holds one count of that document.
//! 2. A node with a parent belongs to the parent. One without is freed with its last handle, after each descendant that
//!    still has handles is cut loose. No other code frees a node: libxml2's editing functions, which merge and free
//!    nodes, are not used on one that may have handles.
//! 3. A node's namespace is declared on itself or an ancestor, or else is in the document's pool, which lasts as long
//!    as the document. Unlinking a node moves what it used of its ancestors' to the pool.
//! 4. A DTD lasts as long as its document, since entity references point into it.
//! 5. An attribute leaves the table of IDs before its value changes or it leaves its element. Each one in the
//!    table has the type of an ID.
//! 6. Documents have no dictionary, so a name is its node's own and never moves. One that is replaced goes
//!    with the document.
//! 7. While libxml2 is on the stack and may call PHP, no node is freed: see [`session`]. A namespace
//!    declaration may be, since XPath works on copies of those and XInclude on sealed elements.

#![allow(unsafe_code)]

mod depth;
mod document;
mod edit;
mod entity_loops;
mod errors;
mod namespace;
mod node;
mod parse;
mod reader;
mod sax;
mod serialize;
pub mod session;
mod streams;
mod sys;
mod text;
mod validate;
mod writer;
mod xpath;

pub use document::{Document, Field, Flavor, Settings};
pub use errors::{Diagnostic, Style};
pub use namespace::Namespace;
pub use node::{Kind, Node};
pub use parse::{Source, Syntax, options};
pub use reader::Reader;
pub use sax::{Entity, Event, Name, PushParser};
pub use serialize::{Canonical, Format};
pub use streams::unescape_uri;
pub use text::{is_encoding, is_name, is_qualified_name, split_name, version};
pub use validate::{Schema, SchemaLanguage};
pub use writer::Writer;
pub use xpath::{Functions as XPathFunctions, Item, Outcome as XPathValue, Query};
