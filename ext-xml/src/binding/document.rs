//! Documents, what this crate keeps with each, and making nodes.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::ptr::null;

use howdah_ext_api::loadable::Str;

use super::node::Raw;
use super::sys::{self, Chars, Opaque, Ptr, XmlDoc, XmlNode, XmlNotation};
use super::text::{self, CText};
use super::{Kind, Node};

/// Which family of classes stands for a document's nodes, and in the newer one, which language the document is in.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Flavor {
    #[default]
    Classic,
    Xml,
    Html,
}

/// What a script has chosen for a document.
#[derive(Clone)]
pub struct Settings {
    pub formats_output: bool,
    pub validates_on_parse: bool,
    pub resolves_externals: bool,
    pub preserves_white_space: bool,
    pub substitutes_entities: bool,
    pub recovers: bool,
    pub is_strict: bool,
    /// Each built-in class, in lower case, with the class that stands in for it.
    pub classes: Vec<(String, String)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            formats_output: false,
            validates_on_parse: false,
            resolves_externals: false,
            preserves_white_space: true,
            substitutes_entities: false,
            recovers: false,
            is_strict: true,
            classes: Vec::new(),
        }
    }
}

/// What a document's `psvi` points at.
#[derive(Default)]
struct Extras {
    settings: RefCell<Settings>,
    flavor: Cell<Flavor>,
    is_placeholder: Cell<bool>,
    /// DTDs that were without a parent when their last handle went.
    retired: RefCell<Vec<Raw>>,
    /// What nodes were called before they were renamed.
    old_names: RefCell<Vec<Chars>>,
}

/// A document's strings.
#[derive(Clone, Copy)]
pub enum Field {
    Version,
    Encoding,
    Url,
}

impl XmlDoc {
    fn extras(&self) -> &Extras {
        // SAFETY: `Document::own` has put them there, and they go with the document.
        unsafe { &*self.psvi.get().cast() }
    }

    pub(super) fn retire(&self, dtd: Raw) {
        self.reinstate(dtd);
        self.extras().retired.borrow_mut().push(dtd);
    }

    pub(super) fn retire_name(&self, name: Chars) {
        self.extras().old_names.borrow_mut().push(name);
    }

    pub(super) fn reinstate(&self, node: Raw) {
        self.extras().retired.borrow_mut().retain(|&dtd| dtd != node);
    }

    fn field(&self, field: Field) -> &Cell<Chars> {
        match field {
            Field::Version => &self.version,
            Field::Encoding => &self.encoding,
            Field::Url => &self.url,
        }
    }
}

/// The values in one of libxml2's hash tables.
///
/// # Safety
/// The table must be null or hold `T`s.
pub(super) unsafe fn entries<T>(table: Opaque) -> Vec<Ptr<T>> {
    unsafe extern "C" fn collect<T>(value: Opaque, list: Opaque, _: Chars) {
        // SAFETY: `list` is the vector below.
        unsafe { (*list.cast::<Vec<Ptr<T>>>()).extend(Ptr::new(value.cast())) }
    }
    let mut list = Vec::new();
    // SAFETY: as the caller promises.
    unsafe { sys::xmlHashScan(table, collect::<T>, (&raw mut list).cast()) };
    list
}

/// A handle on a document's own node.
#[derive(Clone, PartialEq, Eq)]
pub struct Document(pub(super) Node);

impl Deref for Document {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

impl Node {
    pub fn flavor(&self) -> Flavor {
        self.0.document().extras().flavor.get()
    }
}

impl Document {
    pub fn new(version: &[u8]) -> Self {
        // SAFETY: the string is copied, and the new document is nobody's.
        unsafe { Self::own(sys::xmlNewDoc(CText::new(version).get()).expect("libxml2 is out of memory")) }
    }

    /// The home of a node that a script has made outside any document.
    pub fn placeholder() -> Self {
        let document = Self::new(b"1.0");
        document.raw().extras().is_placeholder.set(true);
        document
    }

    /// # Safety
    /// The document must be the caller's, and have no dictionary.
    pub(super) unsafe fn own(raw: Ptr<XmlDoc>) -> Self {
        raw.psvi.set(Box::into_raw(Box::<Extras>::default()).cast());
        Self(Node::created(Some(raw.as_node())))
    }

    /// # Safety
    /// Neither the document nor any of its nodes may have a handle.
    pub(super) unsafe fn free(raw: Ptr<XmlDoc>) {
        // SAFETY: the extras are the document's, as is each retired DTD that libxml2 will not free with it.
        unsafe {
            let extras = Box::from_raw(raw.psvi.get().cast::<Extras>());
            extras.old_names.take().into_iter().for_each(|name| (sys::xmlFree)(name.cast()));
            for dtd in extras.retired.take() {
                if dtd.parent.get().is_none() && raw.ext_subset.get() != Some(dtd) {
                    sys::xmlFreeNode(dtd);
                }
            }
            sys::xmlFreeDoc(raw);
        }
    }

    pub(super) fn raw(&self) -> Ptr<XmlDoc> {
        self.0.0.document()
    }

    pub fn into_node(self) -> Node {
        self.0
    }

    pub fn is_placeholder(&self) -> bool {
        self.raw().extras().is_placeholder.get()
    }

    pub fn set_flavor(&self, flavor: Flavor) {
        self.raw().extras().flavor.set(flavor);
    }

    pub fn settings(&self) -> &RefCell<Settings> {
        // SAFETY: the handle keeps the document alive.
        &unsafe { &*self.raw().as_ptr() }.extras().settings
    }

    /// A new document with the same settings.
    pub fn duplicate(&self, is_deep: bool) -> Option<Self> {
        let recurses = is_deep && !self.0.0.is_too_deep();
        // SAFETY: the document is alive, and a copy has no dictionary.
        let copy = unsafe { Self::own(sys::xmlCopyDoc(self.raw(), recurses.into())?) };
        copy.settings().replace(self.settings().borrow().clone());
        copy.set_flavor(self.flavor());
        if is_deep && !recurses {
            // SAFETY: the document is alive, and the copy's node is its own.
            unsafe { self.0.0.copy_content(copy.0.0, &copy) };
        }
        Some(copy)
    }

    pub fn field(&self, field: Field) -> Option<Str> {
        // SAFETY: the field is null or the document's own C string.
        unsafe { text::copy(self.raw().field(field).get()) }
    }

    pub fn set_field(&self, field: Field, value: &[u8]) {
        // SAFETY: the old string is the document's own, and nothing borrows it.
        unsafe { (sys::xmlFree)(self.raw().field(field).replace(sys::xmlStrdup(CText::new(value).get())).cast()) }
    }

    pub fn is_standalone(&self) -> bool {
        self.raw().standalone.get() > 0
    }

    pub fn set_standalone(&self, is_standalone: bool) {
        self.raw().standalone.set(is_standalone.into());
    }

    pub fn root(&self) -> Option<Node> {
        self.children().find(Node::is_element)
    }

    pub fn dtd(&self) -> Option<Node> {
        Node::hold(self.raw().int_subset.get())
    }

    pub fn element_with_id(&self, id: &[u8]) -> Option<Node> {
        // SAFETY: the document is alive, and so is each attribute in its table.
        let attribute = unsafe { sys::xmlGetID(self.raw(), CText::new(id).get()) };
        Node::hold(attribute?.parent.get()).filter(Node::is_connected)
    }

    pub fn create_element(&self, name: &[u8]) -> Node {
        // SAFETY: the document is alive, and the string is copied.
        Node::created(unsafe { sys::xmlNewDocNode(self.raw(), None, CText::new(name).get(), null()) })
    }

    pub fn create_attribute(&self, name: &[u8]) -> Node {
        self.create(sys::xmlNewDocProp, name, None)
    }

    pub fn create_instruction(&self, target: &[u8], data: Option<&[u8]>) -> Node {
        self.create(sys::xmlNewDocPI, target, data)
    }

    fn create(
        &self,
        new: unsafe extern "C" fn(Ptr<XmlDoc>, Chars, Chars) -> Option<Raw>,
        name: &[u8],
        data: Option<&[u8]>,
    ) -> Node {
        // SAFETY: the document is alive, and the strings are copied.
        Node::created(unsafe { new(self.raw(), CText::new(name).get(), CText::optional(data).get()) })
    }

    pub fn create_text(&self, text: &[u8]) -> Node {
        // SAFETY: the document is alive, and the string is copied.
        Node::created(unsafe { sys::xmlNewDocText(self.raw(), CText::new(text).get()) })
    }

    pub fn create_comment(&self, text: &[u8]) -> Node {
        // SAFETY: the document is alive, and the string is copied.
        Node::created(unsafe { sys::xmlNewDocComment(self.raw(), CText::new(text).get()) })
    }

    pub fn create_cdata(&self, text: &[u8]) -> Node {
        let length = i32::try_from(text.len()).unwrap_or(i32::MAX - 1);
        // SAFETY: the document is alive, and no more bytes are copied than there are.
        Node::created(unsafe { sys::xmlNewCDataBlock(self.raw(), CText::new(text).get(), length) })
    }

    pub fn create_fragment(&self) -> Node {
        // SAFETY: the document is alive.
        Node::created(unsafe { sys::xmlNewDocFragment(self.raw()) })
    }

    pub fn create_reference(&self, name: &[u8]) -> Node {
        // SAFETY: the document is alive, and the string is copied.
        Node::created(unsafe { sys::xmlNewReference(self.raw(), CText::new(name).get()) })
    }

    pub fn create_dtd(&self, name: &[u8], public_id: Option<&[u8]>, system_id: Option<&[u8]>) -> Node {
        let [name, public_id, system_id] = [Some(name), public_id, system_id].map(CText::optional);
        // SAFETY: the strings are copied.
        let dtd = unsafe { sys::xmlNewDtd(None, name.get(), public_id.get(), system_id.get()) };
        Node::created(dtd.inspect(|dtd| dtd.doc.set(Some(self.raw()))))
    }
}

impl Node {
    /// The general entities of a DTD.
    pub fn entities(&self) -> Vec<Self> {
        // SAFETY: the table holds entities, which are nodes.
        let entities = self.0.as_dtd().map(|dtd| unsafe { entries::<XmlNode>(dtd.entities) });
        entities.into_iter().flatten().filter_map(|entity| Self::hold(Some(entity))).collect()
    }

    /// The notations of a DTD. libxml2 has no nodes for them, so each is a new one, whose two children are the public
    /// and the system identifier.
    pub fn notations(&self) -> Vec<Self> {
        // SAFETY: the table holds notations.
        let notations = self.0.as_dtd().map(|dtd| unsafe { entries::<XmlNotation>(dtd.notations) });
        let document = self.document();
        let describe = |notation: Ptr<XmlNotation>| {
            let strings = [notation.name, notation.public_id, notation.system_id];
            // SAFETY: each is null or the notation's own C string.
            let [name, ids @ ..] = strings.map(|string| unsafe { text::borrow(string) }.unwrap_or_default());
            let node = document.create_element(name);
            ids.iter().for_each(|id| _ = node.append(&document.create_text(id)));
            node.0.kind.set(Kind::Notation as i32);
            node
        };
        notations.into_iter().flatten().map(describe).collect()
    }
}
