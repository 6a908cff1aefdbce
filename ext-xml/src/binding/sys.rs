//! libxml2's structures and functions. A structure that only libxml2 allocates stops at the last field that is used.

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_long, c_ulong, c_void};
use std::ops::Deref;
use std::ptr::NonNull;

/// A pointer to something of libxml2's. Whoever keeps one sees to it that the rules of this module keep it alive.
#[repr(transparent)]
pub struct Ptr<T>(NonNull<T>);

impl<T> Ptr<T> {
    /// # Safety
    /// What is pointed at must be a `U`.
    pub unsafe fn cast<U>(self) -> Ptr<U> {
        Ptr(self.0.cast())
    }

    pub fn new(pointer: *mut T) -> Option<Self> {
        NonNull::new(pointer).map(Self)
    }

    pub fn as_ptr(self) -> *mut T {
        self.0.as_ptr()
    }
}

impl<T> Clone for Ptr<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ptr<T> {}

impl<T> PartialEq for Ptr<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Ptr<T> {}

impl<T> Deref for Ptr<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the target is alive, and each field that changes while this side looks at it is a `Cell`.
        unsafe { self.0.as_ref() }
    }
}

pub type Link<T> = Cell<Option<Ptr<T>>>;
pub type Chars = *const c_char;
pub type Opaque = *mut c_void;

const _: () = assert!(size_of::<Opaque>() == 8, "`_private` holds two 32-bit fields");

/// What nodes of all kinds begin with.
#[repr(C)]
pub struct XmlNode {
    /// With `wrapper`, this is `_private`.
    pub handles: Cell<u32>,
    pub wrapper: Cell<u32>,
    pub kind: Cell<c_int>,
    pub name: Chars,
    pub children: Link<XmlNode>,
    pub last: Link<XmlNode>,
    pub parent: Link<XmlNode>,
    pub next: Link<XmlNode>,
    pub prev: Link<XmlNode>,
    pub doc: Link<XmlDoc>,
}

/// An element, or any other node that is no attribute, document or part of a DTD.
#[repr(C)]
pub struct XmlElement {
    pub node: XmlNode,
    pub ns: Link<XmlNs>,
    pub content: Cell<Chars>,
    pub properties: Link<XmlNode>,
    pub ns_def: Link<XmlNs>,
}

#[repr(C)]
pub struct XmlAttr {
    pub node: XmlNode,
    pub ns: Link<XmlNs>,
    pub atype: Cell<c_int>,
}

#[repr(C)]
pub struct XmlDoc {
    pub node: XmlNode,
    compression: c_int,
    pub standalone: Cell<c_int>,
    pub int_subset: Link<XmlNode>,
    pub ext_subset: Link<XmlNode>,
    pub old_ns: Link<XmlNs>,
    pub version: Cell<Chars>,
    pub encoding: Cell<Chars>,
    pub ids: Cell<Opaque>,
    pub refs: Cell<Opaque>,
    pub url: Cell<Chars>,
    charset: c_int,
    dict: Opaque,
    pub psvi: Cell<Opaque>,
}

#[repr(C)]
pub struct XmlDtd {
    node: XmlNode,
    pub notations: Opaque,
    elements: Opaque,
    attributes: Opaque,
    pub entities: Opaque,
    pub external_id: Chars,
    pub system_id: Chars,
}

#[repr(C)]
pub struct XmlEntity {
    pub node: XmlNode,
    orig: Chars,
    pub content: Chars,
    length: c_int,
    pub etype: c_int,
    pub external_id: Chars,
    pub system_id: Chars,
}

#[repr(C)]
pub struct XmlAttributeDecl {
    node: XmlNode,
    next_in_hash: Opaque,
    type_and_default: [c_int; 2],
    pub default_value: Chars,
}

#[repr(C)]
pub struct XmlNotation {
    pub name: Chars,
    pub public_id: Chars,
    pub system_id: Chars,
}

#[repr(C)]
pub struct XmlId {
    next: Opaque,
    value: Chars,
    pub attr: Link<XmlNode>,
}

#[repr(C)]
pub struct XmlNs {
    pub next: Link<XmlNs>,
    pub kind: c_int,
    pub href: Chars,
    pub prefix: Chars,
}

#[repr(C)]
pub struct XmlError {
    pub domain: c_int,
    pub code: c_int,
    pub message: Chars,
    pub level: c_int,
    pub file: Chars,
    pub line: c_int,
    strings: [Chars; 3],
    int1: c_int,
    pub column: c_int,
    pub context: Option<Ptr<XmlParser>>,
}

#[repr(C)]
pub struct XmlParser {
    sax: Opaque,
    user_data: Opaque,
    pub my_doc: Link<XmlDoc>,
    pub well_formed: Cell<c_int>,
    replace_entities: Cell<c_int>,
    version_and_encoding: [Cell<Chars>; 2],
    standalone_and_html: [Cell<c_int>; 2],
    pub input: Link<XmlInput>,
    /// From `inputNr` to `vctxt`.
    between: [Cell<usize>; 26],
    pub state: Cell<c_int>,
    token: Cell<c_int>,
    pub directory: Cell<Chars>,
    name_stack: [Cell<usize>; 5],
    keep_blanks: Cell<c_int>,
    disable_sax: Cell<c_int>,
    pub in_subset: Cell<c_int>,
    pub int_subset_name: Cell<Chars>,
    pub ext_subset_uri: Cell<Chars>,
    pub ext_subset_system: Cell<Chars>,
}

#[repr(C)]
pub struct XmlInput {
    buffer: Cell<Opaque>,
    pub filename: Cell<Chars>,
    directory: Cell<Chars>,
    pub base: Cell<*const u8>,
    pub cur: Cell<*const u8>,
    pub end: Cell<*const u8>,
    length: Cell<c_int>,
    pub line: Cell<c_int>,
    pub column: Cell<c_int>,
    pub consumed: Cell<c_ulong>,
}

#[repr(C)]
pub struct XPathContext {
    pub doc: Link<XmlDoc>,
    pub node: Link<XmlNode>,
    /// From `nb_variables_unused` to `axis`.
    tables: [Cell<usize>; 8],
    pub namespaces: Cell<*const *const XmlNs>,
    pub namespace_count: Cell<c_int>,
    pub user: Cell<Opaque>,
    /// From `contextSize` to `extra`.
    between: [Cell<usize>; 8],
    pub function: Cell<Chars>,
    pub function_uri: Cell<Chars>,
}

#[repr(C)]
pub struct XPathParser {
    cursor: Cell<Chars>,
    pub expression: Cell<Chars>,
    pub error: Cell<c_int>,
    pub context: Ptr<XPathContext>,
}

#[repr(C)]
pub struct XPathObject {
    pub kind: c_int,
    pub nodes: Option<Ptr<XmlNodeSet>>,
    pub boolean: c_int,
    pub number: f64,
    pub string: Chars,
}

#[repr(C)]
pub struct XmlNodeSet {
    pub count: c_int,
    capacity: c_int,
    pub nodes: *const Ptr<XmlNode>,
}

pub type Read = unsafe extern "C" fn(source: Opaque, buffer: *mut u8, length: c_int) -> c_int;
pub type Write = unsafe extern "C" fn(sink: Opaque, bytes: *const u8, length: c_int) -> c_int;
pub type Close = unsafe extern "C" fn(stream: Opaque) -> c_int;
pub type EntityLoader = unsafe extern "C" fn(url: Chars, id: Chars, parser: Option<Ptr<XmlParser>>) -> Opaque;
pub type XPathFunction = unsafe extern "C" fn(parser: Ptr<XPathParser>, argument_count: c_int);
pub type XPathLookup = unsafe extern "C" fn(data: Opaque, name: Chars, uri: Chars) -> Option<XPathFunction>;

type Doc = Ptr<XmlDoc>;
type Node = Ptr<XmlNode>;
type Parser = Ptr<XmlParser>;

#[link(name = "xml2")]
unsafe extern "C" {
    pub static xmlFree: unsafe extern "C" fn(memory: *const c_void);
    pub fn __xmlParserVersion() -> *const Chars;
    pub safe fn xmlInitParser();
    pub fn xmlStrdup(text: Chars) -> Chars;
    pub fn xmlValidateName(name: Chars, allows_space: c_int) -> c_int;
    pub fn xmlValidateQName(name: Chars, allows_space: c_int) -> c_int;
    pub fn xmlFindCharEncodingHandler(name: Chars) -> Opaque;
    pub fn xmlCharEncCloseFunc(handler: Opaque) -> c_int;
    pub fn xmlCanonicPath(path: Chars) -> Chars;
    pub fn xmlURIUnescapeString(text: Chars, length: c_int, target: Opaque) -> Chars;
    pub fn xmlHashScan(table: Opaque, visit: unsafe extern "C" fn(Opaque, Opaque, Chars), data: Opaque);

    pub fn xmlSetStructuredErrorFunc(data: Opaque, handler: unsafe extern "C" fn(Opaque, &XmlError));
    pub fn xmlSetGenericErrorFunc(data: Opaque, handler: extern "C" fn(Opaque, Chars));
    pub safe fn xmlGetExternalEntityLoader() -> EntityLoader;
    pub fn xmlSetExternalEntityLoader(loader: EntityLoader);
    pub fn xmlParserInputBufferCreateFilenameDefault(open: unsafe extern "C" fn(Chars, c_int) -> Opaque) -> Opaque;
    pub fn xmlParserInputBufferCreateIO(read: Read, close: Close, source: Opaque, encoding: c_int) -> Opaque;
    pub fn xmlNewIOInputStream(parser: Parser, buffer: Opaque, encoding: c_int) -> Opaque;
    pub fn xmlNewInputFromFile(parser: Parser, path: Chars) -> Opaque;

    pub fn xmlNewDoc(version: Chars) -> Option<Doc>;
    pub fn xmlCopyDoc(doc: Doc, is_deep: c_int) -> Option<Doc>;
    pub fn xmlFreeDoc(doc: Doc);
    pub fn xmlNewDocNode(doc: Doc, ns: Option<Ptr<XmlNs>>, name: Chars, content: Chars) -> Option<Node>;
    pub fn xmlNewDocProp(doc: Doc, name: Chars, value: Chars) -> Option<Node>;
    pub fn xmlNewDocText(doc: Doc, content: Chars) -> Option<Node>;
    pub fn xmlNewDocComment(doc: Doc, content: Chars) -> Option<Node>;
    pub fn xmlNewCDataBlock(doc: Doc, content: Chars, length: c_int) -> Option<Node>;
    pub fn xmlNewDocPI(doc: Doc, name: Chars, content: Chars) -> Option<Node>;
    pub fn xmlNewDocFragment(doc: Doc) -> Option<Node>;
    pub fn xmlNewReference(doc: Doc, name: Chars) -> Option<Node>;
    pub fn xmlNewDtd(doc: Option<Doc>, name: Chars, public_id: Chars, system_id: Chars) -> Option<Node>;
    pub fn xmlCopyDtd(dtd: Node) -> Option<Node>;
    pub fn xmlDocCopyNode(node: Node, doc: Doc, extent: c_int) -> Option<Node>;
    pub fn xmlFreeNode(node: Node);
    pub fn xmlGetDocEntity(doc: Doc, name: Chars) -> Option<Node>;
    pub fn xmlNodeGetContent(node: Node) -> Chars;
    pub fn xmlNodeSetContent(node: Node, content: Chars);
    pub fn xmlNodeAddContent(node: Node, content: Chars);
    pub fn xmlNodeGetBase(doc: Doc, node: Node) -> Chars;
    pub fn xmlGetNodePath(node: Node) -> Chars;
    pub fn xmlGetLineNo(node: Node) -> c_long;
    pub fn xmlGetDtdQAttrDesc(dtd: Node, element: Chars, name: Chars, prefix: Chars) -> Option<Ptr<XmlAttributeDecl>>;

    pub fn xmlNewNs(element: Option<Node>, uri: Chars, prefix: Chars) -> Option<Ptr<XmlNs>>;
    pub fn xmlFreeNs(ns: Ptr<XmlNs>);
    pub fn xmlSearchNs(doc: Doc, node: Node, prefix: Chars) -> Option<Ptr<XmlNs>>;
    pub fn xmlSearchNsByHref(doc: Doc, node: Node, uri: Chars) -> Option<Ptr<XmlNs>>;
    pub fn xmlReconciliateNs(doc: Doc, element: Node) -> c_int;

    pub fn xmlIsID(doc: Doc, element: Node, attribute: Node) -> c_int;
    pub fn xmlAddID(validator: Opaque, doc: Doc, value: Chars, attribute: Node) -> Opaque;
    pub fn xmlRemoveID(doc: Doc, attribute: Node) -> c_int;
    pub fn xmlGetID(doc: Doc, value: Chars) -> Option<Node>;
    pub fn xmlFreeIDTable(table: Opaque);
    pub fn xmlFreeRefTable(table: Opaque);

    pub fn xmlCreateMemoryParserCtxt(bytes: *const u8, length: c_int) -> Option<Parser>;
    pub fn xmlCreateURLParserCtxt(path: Chars, options: c_int) -> Option<Parser>;
    pub fn xmlCtxtUseOptions(parser: Parser, options: c_int) -> c_int;
    pub fn xmlParseDocument(parser: Parser) -> c_int;
    pub fn xmlFreeParserCtxt(parser: Parser);
    pub fn htmlCreateMemoryParserCtxt(bytes: *const u8, length: c_int) -> Option<Parser>;
    pub fn htmlCreateFileParserCtxt(path: Chars, encoding: Chars) -> Option<Parser>;
    pub fn htmlCtxtUseOptions(parser: Parser, options: c_int) -> c_int;
    pub fn htmlParseDocument(parser: Parser) -> c_int;
    pub fn xmlParseBalancedChunkMemory(
        doc: Doc,
        sax: Opaque,
        data: Opaque,
        depth: c_int,
        text: Chars,
        list: &mut Option<Node>,
    ) -> c_int;
    pub fn xmlXIncludeProcessFlags(doc: Doc, options: c_int) -> c_int;

    pub fn xmlIsXHTML(system_id: Chars, public_id: Chars) -> c_int;
    pub fn htmlIsBooleanAttr(name: Chars) -> c_int;
    pub fn xmlSaveToIO(write: Write, close: Option<Close>, sink: Opaque, encoding: Chars, options: c_int) -> Opaque;
    pub fn xmlSaveDoc(saver: Opaque, doc: Doc) -> c_long;
    pub fn xmlSaveClose(saver: Opaque) -> c_int;
    pub fn __xmlSaveNoEmptyTags() -> *mut c_int;
    pub fn xmlOutputBufferCreateIO(write: Write, close: Option<Close>, sink: Opaque, encoder: Opaque) -> Opaque;
    pub fn xmlOutputBufferClose(output: Opaque) -> c_int;
    pub fn xmlNodeDumpOutput(output: Opaque, doc: Doc, node: Node, level: c_int, format: c_int, encoding: Chars);
    pub fn htmlNodeDumpFormatOutput(output: Opaque, doc: Doc, node: Node, encoding: Chars, format: c_int);
    pub fn htmlDocDumpMemoryFormat(doc: Doc, bytes: &mut *const u8, length: &mut c_int, format: c_int);
    pub fn xmlC14NDocSaveTo(
        doc: Doc,
        nodes: Option<Ptr<XmlNodeSet>>,
        mode: c_int,
        prefixes: *const Chars,
        with_comments: c_int,
        output: Opaque,
    ) -> c_int;

    pub safe fn xmlNewValidCtxt() -> Opaque;
    pub fn xmlFreeValidCtxt(validator: Opaque);
    pub fn xmlValidateDocument(validator: Opaque, doc: Doc) -> c_int;
    pub fn xmlSchemaNewParserCtxt(path: Chars) -> Opaque;
    pub fn xmlSchemaNewMemParserCtxt(bytes: *const u8, length: c_int) -> Opaque;
    pub fn xmlSchemaParse(parser: Opaque) -> Opaque;
    pub fn xmlSchemaFreeParserCtxt(parser: Opaque);
    pub fn xmlSchemaFree(schema: Opaque);
    pub fn xmlSchemaNewValidCtxt(schema: Opaque) -> Opaque;
    pub fn xmlSchemaSetValidOptions(validator: Opaque, options: c_int) -> c_int;
    pub fn xmlSchemaValidateDoc(validator: Opaque, doc: Doc) -> c_int;
    pub fn xmlSchemaFreeValidCtxt(validator: Opaque);
    pub fn xmlRelaxNGNewParserCtxt(path: Chars) -> Opaque;
    pub fn xmlRelaxNGNewMemParserCtxt(bytes: *const u8, length: c_int) -> Opaque;
    pub fn xmlRelaxNGParse(parser: Opaque) -> Opaque;
    pub fn xmlRelaxNGFreeParserCtxt(parser: Opaque);
    pub fn xmlRelaxNGFree(schema: Opaque);
    pub fn xmlRelaxNGNewValidCtxt(schema: Opaque) -> Opaque;
    pub fn xmlRelaxNGValidateDoc(validator: Opaque, doc: Doc) -> c_int;
    pub fn xmlRelaxNGFreeValidCtxt(validator: Opaque);

    pub fn xmlXPathNewContext(doc: Option<Doc>) -> Option<Ptr<XPathContext>>;
    pub fn xmlXPathFreeContext(context: Ptr<XPathContext>);
    pub fn xmlXPathRegisterFuncLookup(context: Ptr<XPathContext>, lookup: XPathLookup, data: Opaque);
    pub fn xmlXPathEval(expression: Chars, context: Ptr<XPathContext>) -> Option<Ptr<XPathObject>>;
    pub fn xmlXPathFreeObject(object: Ptr<XPathObject>);
    pub fn xmlXPathCastToString(object: Ptr<XPathObject>) -> Chars;
    pub fn xmlXPathNewString(text: Chars) -> Option<Ptr<XPathObject>>;
    pub safe fn xmlXPathNewBoolean(value: c_int) -> Option<Ptr<XPathObject>>;
    pub safe fn xmlXPathNewFloat(value: f64) -> Option<Ptr<XPathObject>>;
    pub fn xmlXPathNewNodeSet(node: Option<Node>) -> Option<Ptr<XPathObject>>;
    pub fn valuePop(parser: Ptr<XPathParser>) -> Option<Ptr<XPathObject>>;
    pub fn valuePush(parser: Ptr<XPathParser>, object: Option<Ptr<XPathObject>>) -> c_int;
}
