//! A parser that is fed in pieces and reports events. It builds no tree, and never reads an external entity.

use std::cell::Cell;
use std::ffi::c_int;
use std::ptr::null;
use std::slice;

use howdah_ext_api::loadable::{Context, Result};

use super::node::Raw;
use super::sys::{self, Chars, Opaque, Ptr, XmlEntity, XmlError, XmlParser};
use super::text::borrow;
use super::{options, session};

const SAX2_MAGIC: u32 = 0xDEED_BEAF;
const OLD_SAX: i64 = 1 << 20;
const IN_CONTENT: c_int = 7;
const EXTERNAL_PARSED_ENTITY: c_int = 2;
const UNPARSED_ENTITY: c_int = 3;
const PREDEFINED_ENTITY: c_int = 6;
const WARNING: c_int = 1;
const DOCUMENT_END: i32 = 5;
const EXTERNAL_ENTITY_HANDLING: i32 = 21;
const TAG_NOT_FINISHED: i32 = 77;

type Text<'a> = Option<&'a [u8]>;

/// Without namespaces, all of a name is local.
#[derive(Clone, Copy, Default)]
pub struct Name<'a> {
    pub local: &'a [u8],
    pub prefix: Text<'a>,
    pub uri: Text<'a>,
}

/// What a reference stands for.
pub enum Entity<'a> {
    Undeclared,
    Predefined(&'a [u8]),
    Internal(&'a [u8]),
    External { system_id: Text<'a>, public_id: Text<'a> },
}

pub enum Event<'a> {
    /// Each declaration is a prefix and a URI.
    Start {
        name: Name<'a>,
        attributes: Vec<(Name<'a>, &'a [u8])>,
        declarations: Vec<[Text<'a>; 2]>,
    },
    End(Name<'a>),
    Text(&'a [u8]),
    Comment(&'a [u8]),
    Instruction {
        target: &'a [u8],
        data: Text<'a>,
    },
    Reference(&'a [u8], Entity<'a>),
    Notation {
        name: Text<'a>,
        public_id: Text<'a>,
        system_id: Text<'a>,
    },
    UnparsedEntity {
        name: Text<'a>,
        public_id: Text<'a>,
        system_id: Text<'a>,
        notation: Text<'a>,
    },
}

/// Says whether parsing is to go on.
type Listener<'a> = &'a dyn Fn(&mut Context, Event) -> Result<bool>;

/// `xmlSAXHandler`
#[repr(C)]
struct Callbacks {
    functions: [*const (); 27],
    initialized: u32,
    private: *const (),
    start_element_ns: *const (),
    end_element_ns: *const (),
    structured_error: *const (),
}

unsafe extern "C" {
    fn xmlCreatePushParserCtxt(
        sax: &Callbacks,
        data: Opaque,
        chunk: Chars,
        length: c_int,
        file: Chars,
    ) -> Option<Ptr<XmlParser>>;
    fn xmlParseChunk(parser: Ptr<XmlParser>, chunk: *const u8, length: c_int, is_last: c_int) -> c_int;
    fn xmlStopParser(parser: Ptr<XmlParser>);
    fn xmlCtxtGetLastError(parser: Ptr<XmlParser>) -> Option<Ptr<XmlError>>;
    fn xmlGetPredefinedEntity(name: Chars) -> Option<Raw>;
}

/// What the callbacks are given.
#[derive(Default)]
struct Shared {
    parser: Cell<Option<Ptr<XmlParser>>>,
    /// Set for as long as a piece is being parsed.
    listener: Cell<Option<*const Listener<'static>>>,
    is_stopped: Cell<bool>,
    /// How many elements are open.
    depth: Cell<isize>,
}

pub struct PushParser {
    parser: Ptr<XmlParser>,
    shared: Box<Shared>,
}

impl PushParser {
    pub fn new(has_namespaces: bool) -> Self {
        let mut functions = [null(); 27];
        for (slot, function) in [
            (5, get_entity as *const ()),
            (7, notation as _),
            (10, unparsed_entity as _),
            (14, start_element as _),
            (15, end_element as _),
            (17, characters as _),
            (18, characters as _),
            (19, instruction as _),
            (20, comment as _),
            (25, characters as _),
        ] {
            functions[slot] = function;
        }
        let callbacks = Callbacks {
            functions,
            initialized: if has_namespaces { SAX2_MAGIC } else { 1 },
            private: null(),
            start_element_ns: start_element_ns as _,
            end_element_ns: end_element_ns as _,
            structured_error: null(),
        };
        let shared = Box::<Shared>::default();
        // SAFETY: each callback has its slot's signature, and what they are given outlives the parser.
        let parser =
            unsafe { xmlCreatePushParserCtxt(&callbacks, (&raw const *shared).cast_mut().cast(), null(), 0, null()) };
        let parser = parser.expect("libxml2 is out of memory");
        // In a document that is not well formed, libxml2 only looks a reference up: it expands and loads nothing.
        parser.well_formed.set(0);
        shared.parser.set(Some(parser));
        Self { parser, shared }
    }

    pub fn is_parsing(&self) -> bool {
        self.shared.listener.get().is_some()
    }

    /// Parses a piece, within a session. Says whether all is well so far.
    pub fn feed(&self, bytes: &[u8], is_last: bool, is_huge: bool, listener: Listener) -> bool {
        let Some(length) = bytes.len().try_into().ok().filter(|_| !self.is_parsing()) else { return false };
        let chosen = OLD_SAX | options::SUBSTITUTE_ENTITIES | if is_huge { options::HUGE } else { 0 };
        self.shared.listener.set(Some((&raw const listener).cast()));
        // SAFETY: the parser is not running, and the listener outlives the call.
        let status = unsafe {
            sys::xmlCtxtUseOptions(self.parser, chosen as c_int);
            xmlParseChunk(self.parser, bytes.as_ptr(), length, is_last.into())
        };
        self.shared.listener.set(None);
        !self.shared.is_stopped.get() && (status == 0 || self.last_error().is_none_or(|error| error.level <= WARNING))
    }

    fn last_error(&self) -> Option<Ptr<XmlError>> {
        // SAFETY: the parser is alive, and the error is part of it.
        unsafe { xmlCtxtGetLastError(self.parser) }
    }

    pub fn error_code(&self) -> i32 {
        match self.last_error().filter(|error| error.level > WARNING).map_or(0, |error| error.code) {
            _ if self.shared.is_stopped.get() => EXTERNAL_ENTITY_HANDLING,
            // Before version 2.12, libxml2 gives one code to too much input and too little.
            DOCUMENT_END if self.shared.depth.get() > 0 => TAG_NOT_FINISHED,
            code => code,
        }
    }

    /// The line, the column and the offset in bytes.
    pub fn position(&self) -> [i64; 3] {
        self.parser.input.get().map_or([0; 3], |input| {
            let offset = input.consumed.get() as usize + input.cur.get().addr().saturating_sub(input.base.get().addr());
            [input.line.get().into(), input.column.get().into(), offset as i64]
        })
    }
}

impl Drop for PushParser {
    fn drop(&mut self) {
        // SAFETY: neither is used again. The document is where libxml2 has kept the declared entities.
        unsafe {
            self.parser.my_doc.take().inspect(|&document| sys::xmlFreeDoc(document));
            sys::xmlFreeParserCtxt(self.parser);
        }
    }
}

impl Shared {
    fn report(&self, event: Event) {
        let step = isize::from(matches!(event, Event::Start { .. })) - isize::from(matches!(event, Event::End(_)));
        self.depth.update(|depth| depth + step);
        // SAFETY: `feed` lends the listener for as long as it is set.
        let Some(listener) = self.listener.get().map(|listener| unsafe { *listener }) else { return };
        if session::call_back(|cx| listener(cx, event)) == Some(false) {
            self.is_stopped.set(true);
        }
    }
}

/// # Safety
/// Each must be null or a C string that lasts for `'a`.
unsafe fn name<'a>(local: Chars, prefix: Chars, uri: Chars) -> Name<'a> {
    // SAFETY: as the caller promises.
    unsafe { Name { local: borrow(local).unwrap_or_default(), prefix: borrow(prefix), uri: borrow(uri) } }
}

/// # Safety
/// Unless the count is 0, there must be that many items, which last for `'a`.
unsafe fn items<'a, T>(first: *const T, count: c_int) -> &'a [T] {
    // SAFETY: as the caller promises.
    if count > 0 { unsafe { slice::from_raw_parts(first, count as usize) } } else { &[] }
}

unsafe extern "C" fn start_element(shared: &Shared, tag: Chars, mut pairs: *const Chars) {
    let mut attributes = Vec::new();
    // SAFETY: names and values alternate, up to a null.
    unsafe {
        while !pairs.is_null() && !(*pairs).is_null() {
            attributes.push((name(*pairs, null(), null()), borrow(*pairs.add(1)).unwrap_or_default()));
            pairs = pairs.add(2);
        }
        shared.report(Event::Start { name: name(tag, null(), null()), attributes, declarations: Vec::new() });
    }
}

unsafe extern "C" fn end_element(shared: &Shared, tag: Chars) {
    // SAFETY: the name is a C string.
    unsafe { end_element_ns(shared, tag, null(), null()) }
}

unsafe extern "C" fn start_element_ns(
    shared: &Shared,
    local: Chars,
    prefix: Chars,
    uri: Chars,
    declaration_count: c_int,
    declarations: *const [Chars; 2],
    attribute_count: c_int,
    _defaulted_count: c_int,
    attributes: *const [Chars; 5],
) {
    // SAFETY: the lists have these lengths. All are C strings but a value, which is given by its two ends.
    unsafe {
        let attribute = |&[local, prefix, uri, start, end]: &[Chars; 5]| {
            (name(local, prefix, uri), items(start.cast(), end.offset_from(start) as c_int))
        };
        shared.report(Event::Start {
            name: name(local, prefix, uri),
            attributes: items(attributes, attribute_count).iter().map(attribute).collect(),
            declarations: items(declarations, declaration_count)
                .iter()
                .map(|pair| pair.map(|chars| borrow(chars)))
                .collect(),
        });
    }
}

unsafe extern "C" fn end_element_ns(shared: &Shared, local: Chars, prefix: Chars, uri: Chars) {
    // SAFETY: each is null or a C string.
    shared.report(Event::End(unsafe { name(local, prefix, uri) }));
}

unsafe extern "C" fn characters(shared: &Shared, bytes: *const u8, length: c_int) {
    // SAFETY: there are this many bytes.
    shared.report(Event::Text(unsafe { items(bytes, length) }));
}

unsafe extern "C" fn comment(shared: &Shared, text: Chars) {
    // SAFETY: the text is a C string.
    shared.report(Event::Comment(unsafe { borrow(text) }.unwrap_or_default()));
}

unsafe extern "C" fn instruction(shared: &Shared, target: Chars, data: Chars) {
    // SAFETY: each is null or a C string.
    shared.report(unsafe { Event::Instruction { target: borrow(target).unwrap_or_default(), data: borrow(data) } });
}

unsafe extern "C" fn notation(shared: &Shared, name: Chars, public_id: Chars, system_id: Chars) {
    // SAFETY: each is null or a C string.
    let [name, public_id, system_id] = [name, public_id, system_id].map(|chars| unsafe { borrow(chars) });
    shared.report(Event::Notation { name, public_id, system_id });
}

unsafe extern "C" fn unparsed_entity(
    shared: &Shared,
    name: Chars,
    public_id: Chars,
    system_id: Chars,
    notation: Chars,
) {
    // SAFETY: each is null or a C string.
    let [name, public_id, system_id, notation] =
        [name, public_id, system_id, notation].map(|chars| unsafe { borrow(chars) });
    shared.report(Event::UnparsedEntity { name, public_id, system_id, notation });
}

unsafe extern "C" fn get_entity(shared: &Shared, name: Chars) -> Option<Raw> {
    let parser = shared.parser.get().filter(|parser| parser.in_subset.get() == 0)?;
    // SAFETY: the parser is running and owns its document's entities. Each string is null or a C string.
    unsafe {
        let found = xmlGetPredefinedEntity(name).or_else(|| sys::xmlGetDocEntity(parser.my_doc.get()?, name));
        let entity = match found.map(|found| found.cast::<XmlEntity>()) {
            None => Entity::Undeclared,
            Some(entity) if parser.state.get() != IN_CONTENT || entity.etype == UNPARSED_ENTITY => return found,
            Some(entity) => match entity.etype {
                EXTERNAL_PARSED_ENTITY => {
                    Entity::External { system_id: borrow(entity.system_id), public_id: borrow(entity.external_id) }
                }
                PREDEFINED_ENTITY => Entity::Predefined(borrow(entity.content).unwrap_or_default()),
                _ => Entity::Internal(borrow(entity.content).unwrap_or_default()),
            },
        };
        shared.report(Event::Reference(borrow(name).unwrap_or_default(), entity));
        if shared.is_stopped.get() {
            xmlStopParser(parser);
        }
        found
    }
}
