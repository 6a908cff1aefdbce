//! Validation against a DTD, an XML Schema or a RELAX NG grammar. All of it runs within a session.

use std::ptr::null_mut;

use super::edit::count_revision;
use super::sys::{self, Opaque};
use super::text::CText;
use super::{Document, Source};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SchemaLanguage {
    Xsd,
    RelaxNg,
}

/// A compiled schema.
pub struct Schema {
    pub(super) language: SchemaLanguage,
    pub(super) compiled: Opaque,
}

impl Schema {
    pub fn parse(language: SchemaLanguage, source: Source) -> Option<Self> {
        use SchemaLanguage::{RelaxNg, Xsd};
        // SAFETY: the source outlives the parser, which is freed once. Each function accepts a null parser.
        let compiled = unsafe {
            let parser = match (language, source) {
                (Xsd, Source::Uri(uri)) => sys::xmlSchemaNewParserCtxt(CText::new(uri).get()),
                (Xsd, Source::Bytes(bytes)) => {
                    sys::xmlSchemaNewMemParserCtxt(bytes.as_ptr(), bytes.len().try_into().ok()?)
                }
                (RelaxNg, Source::Uri(uri)) => sys::xmlRelaxNGNewParserCtxt(CText::new(uri).get()),
                (RelaxNg, Source::Bytes(bytes)) => {
                    sys::xmlRelaxNGNewMemParserCtxt(bytes.as_ptr(), bytes.len().try_into().ok()?)
                }
            };
            let compiled = if language == Xsd { sys::xmlSchemaParse(parser) } else { sys::xmlRelaxNGParse(parser) };
            if language == Xsd {
                sys::xmlSchemaFreeParserCtxt(parser)
            } else {
                sys::xmlRelaxNGFreeParserCtxt(parser)
            }
            compiled
        };
        (!compiled.is_null()).then(|| Self { language, compiled })
    }

    /// An XML Schema can add the attributes that it has defaults for.
    pub fn accepts(&self, document: &Document, adds_defaults: bool) -> bool {
        if self.language == SchemaLanguage::RelaxNg && !document.check_depth() {
            return false;
        }
        count_revision();
        document.forget_references();
        // SAFETY: the schema is of this language, and outlives the validator, which is freed once.
        unsafe {
            let status;
            if self.language == SchemaLanguage::Xsd {
                let validator = sys::xmlSchemaNewValidCtxt(self.compiled);
                sys::xmlSchemaSetValidOptions(validator, adds_defaults.into());
                status = sys::xmlSchemaValidateDoc(validator, document.raw());
                sys::xmlSchemaFreeValidCtxt(validator);
            } else {
                let validator = sys::xmlRelaxNGNewValidCtxt(self.compiled);
                status = sys::xmlRelaxNGValidateDoc(validator, document.raw());
                sys::xmlRelaxNGFreeValidCtxt(validator);
            }
            document.restore_ids();
            status == 0
        }
    }
}

impl Drop for Schema {
    fn drop(&mut self) {
        // SAFETY: the schema is of this language, and is not used again.
        unsafe {
            match self.language {
                SchemaLanguage::Xsd => sys::xmlSchemaFree(self.compiled),
                SchemaLanguage::RelaxNg => sys::xmlRelaxNGFree(self.compiled),
            }
        }
    }
}

impl Document {
    /// Drops the table of IDREFs, which a validator reads and nothing keeps in step with the tree.
    fn forget_references(&self) {
        // SAFETY: the table is null or the document's own.
        unsafe { sys::xmlFreeRefTable(self.raw().refs.replace(null_mut())) }
    }

    /// Validates against the document's DTD, which then alone says what is an ID.
    pub fn is_valid(&self) -> bool {
        if !self.check_depth() {
            return false;
        }
        self.forget_references();
        // SAFETY: the table is null or the document's own, and the validator is freed once.
        unsafe {
            sys::xmlFreeIDTable(self.raw().ids.replace(null_mut()));
            let validator = sys::xmlNewValidCtxt();
            let is_valid = sys::xmlValidateDocument(validator, self.raw()) == 1;
            sys::xmlFreeValidCtxt(validator);
            self.restore_ids();
            is_valid
        }
    }
}
