//! A parser that is pulled through a document. Whatever may read input runs within a session.

use std::ffi::c_int;

use howdah_ext_api::loadable::{Str, Value};

use super::node::Raw;
use super::sys::{Chars, Close, Opaque, Read};
use super::text::{self, CText};
use super::{Document, Node, Schema, SchemaLanguage, streams};

unsafe extern "C" {
    fn xmlReaderForFile(uri: Chars, encoding: Chars, options: c_int) -> Opaque;
    fn xmlReaderForIO(read: Read, close: Close, source: Opaque, uri: Chars, encoding: Chars, options: c_int) -> Opaque;
    fn xmlReaderForMemory(bytes: *const u8, length: c_int, uri: Chars, encoding: Chars, options: c_int) -> Opaque;
    fn xmlFreeTextReader(reader: Opaque);
    fn xmlTextReaderExpand(reader: Opaque) -> Option<Raw>;
    fn xmlTextReaderSetSchema(reader: Opaque, schema: Opaque) -> c_int;
    fn xmlTextReaderRelaxNGSetSchema(reader: Opaque, schema: Opaque) -> c_int;
}

/// Its nodes are libxml2's to free as it goes, so they get no handles.
pub struct Reader {
    raw: Opaque,
    /// What libxml2 reads in place.
    _input: Vec<u8>,
    schemas: Vec<Schema>,
}

/// Methods that are one call. An argument is text or a number; a result is a number, or a string to `copy` or `take`.
macro_rules! methods {
    (@type text) => { Option<&[u8]> };
    (@type number) => { i32 };
    (@type $string:ident) => { Option<Str> };
    (@c number) => { c_int };
    (@c $string:ident) => { Chars };
    (@pass text $value:ident) => { CText::optional($value).get() };
    (@pass number $value:ident) => { $value };
    (@result number $value:expr) => { $value };
    (@result $string:ident $value:expr) => { text::$string($value) };
    ($($name:ident($($parameter:ident: $kind:ident),*) -> $result:ident = $function:ident;)*) => {$(
        pub fn $name(&mut self $(, $parameter: methods!(@type $kind))*) -> methods!(@type $result) {
            unsafe extern "C" {
                fn $function(this: Opaque $(, $parameter: methods!(@c $kind))*) -> methods!(@c $result);
            }
            // SAFETY: the receiver is alive and not running, strings outlive the call, and the result is as declared.
            unsafe { methods!(@result $result $function(self.raw $(, methods!(@pass $kind $parameter))*)) }
        }
    )*};
}
pub(super) use methods;

impl Reader {
    fn new(raw: Opaque, input: Vec<u8>) -> Option<Self> {
        (!raw.is_null()).then(|| Self { raw, _input: input, schemas: Vec::new() })
    }

    pub fn of_uri(uri: &[u8], encoding: Option<&[u8]>, options: i32) -> Option<Self> {
        // SAFETY: the strings are copied.
        Self::new(
            unsafe { xmlReaderForFile(CText::new(uri).get(), CText::optional(encoding).get(), options) },
            Vec::new(),
        )
    }

    pub fn of_stream(stream: Value, uri: Option<&[u8]>, encoding: Option<&[u8]>, options: i32) -> Option<Self> {
        let ([uri, encoding], stream) = ([uri, encoding].map(CText::optional), streams::lend(stream));
        // SAFETY: the callbacks expect a lent stream, and the strings are copied.
        Self::new(
            unsafe { xmlReaderForIO(streams::read, streams::close, stream, uri.get(), encoding.get(), options) },
            Vec::new(),
        )
    }

    pub fn of_bytes(bytes: &[u8], uri: &[u8], encoding: Option<&[u8]>, options: i32) -> Option<Self> {
        let (input, length) = ([bytes, b"\0"].concat(), bytes.len().try_into().ok()?);
        // SAFETY: the reader keeps the input, and the strings are copied.
        let raw = unsafe {
            xmlReaderForMemory(input.as_ptr(), length, CText::new(uri).get(), CText::optional(encoding).get(), options)
        };
        Self::new(raw, input)
    }

    /// A copy of the current node and all below it.
    pub fn expand(&mut self, document: &Document) -> Option<Node> {
        // SAFETY: the node lasts until the reader moves on.
        unsafe { xmlTextReaderExpand(self.raw)?.copy_to(document, true) }
    }

    /// Has one of the methods that recurse read all below the current node, unless that is too deep.
    fn read_subtree(&mut self, read: fn(&mut Self) -> Option<Str>) -> Option<Str> {
        // SAFETY: the node lasts until the reader moves on.
        unsafe { xmlTextReaderExpand(self.raw) }.filter(|node| node.check_depth()).and_then(|_| read(self))
    }

    pub fn inner_xml(&mut self) -> Option<Str> {
        self.read_subtree(Self::inner_xml_at_any_depth)
    }

    pub fn outer_xml(&mut self) -> Option<Str> {
        self.read_subtree(Self::outer_xml_at_any_depth)
    }

    /// Reads no further input unless it is at an element.
    pub fn string(&mut self) -> Option<Str> {
        const START_TAG: i32 = 1;
        const END_TAG: i32 = 15;
        match self.node_type() {
            START_TAG | END_TAG => self.read_subtree(Self::string_at_any_depth),
            _ => self.string_at_any_depth(),
        }
    }

    /// Starts or stops validating, and says whether it could.
    pub fn set_schema(&mut self, language: SchemaLanguage, schema: Option<Schema>) -> bool {
        let set = if language == SchemaLanguage::Xsd { xmlTextReaderSetSchema } else { xmlTextReaderRelaxNGSetSchema };
        let schema = schema.filter(|schema| schema.language == language);
        // SAFETY: the schema is of this language, and the reader keeps it.
        let status = unsafe { set(self.raw, schema.as_ref().map_or(std::ptr::null_mut(), |schema| schema.compiled)) };
        self.schemas.extend(schema);
        status == 0
    }

    methods! {
        read() -> number = xmlTextReaderRead;
        skip() -> number = xmlTextReaderNext;
        attribute_count() -> number = xmlTextReaderAttributeCount;
        depth() -> number = xmlTextReaderDepth;
        node_type() -> number = xmlTextReaderNodeType;
        has_attributes() -> number = xmlTextReaderHasAttributes;
        has_value() -> number = xmlTextReaderHasValue;
        is_default() -> number = xmlTextReaderIsDefault;
        is_empty_element() -> number = xmlTextReaderIsEmptyElement;
        is_valid() -> number = xmlTextReaderIsValid;
        base_uri() -> copy = xmlTextReaderConstBaseUri;
        local_name() -> copy = xmlTextReaderConstLocalName;
        name() -> copy = xmlTextReaderConstName;
        namespace_uri() -> copy = xmlTextReaderConstNamespaceUri;
        prefix() -> copy = xmlTextReaderConstPrefix;
        value() -> copy = xmlTextReaderConstValue;
        language() -> copy = xmlTextReaderConstXmlLang;
        inner_xml_at_any_depth() -> take = xmlTextReaderReadInnerXml;
        outer_xml_at_any_depth() -> take = xmlTextReaderReadOuterXml;
        string_at_any_depth() -> take = xmlTextReaderReadString;
        attribute(name: text) -> take = xmlTextReaderGetAttribute;
        attribute_at(index: number) -> take = xmlTextReaderGetAttributeNo;
        attribute_in(name: text, uri: text) -> take = xmlTextReaderGetAttributeNs;
        resolve_prefix(prefix: text) -> take = xmlTextReaderLookupNamespace;
        move_to_attribute(name: text) -> number = xmlTextReaderMoveToAttribute;
        move_to_attribute_at(index: number) -> number = xmlTextReaderMoveToAttributeNo;
        move_to_attribute_in(name: text, uri: text) -> number = xmlTextReaderMoveToAttributeNs;
        move_to_element() -> number = xmlTextReaderMoveToElement;
        move_to_first_attribute() -> number = xmlTextReaderMoveToFirstAttribute;
        move_to_next_attribute() -> number = xmlTextReaderMoveToNextAttribute;
        property(property: number) -> number = xmlTextReaderGetParserProp;
        set_property(property: number, value: number) -> number = xmlTextReaderSetParserProp;
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        // SAFETY: the reader is not used again. Its input and schemas go after it.
        unsafe { xmlFreeTextReader(self.raw) }
    }
}
