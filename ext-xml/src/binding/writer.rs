//! Writing XML piece by piece, into memory. A method that fails returns -1.

use std::cell::UnsafeCell;
use std::ffi::c_int;
use std::ptr::null_mut;

use super::reader::methods;
use super::streams;
use super::sys::{self, Chars, Opaque};
use super::text::CText;

unsafe extern "C" {
    fn xmlNewTextWriter(output: Opaque) -> Opaque;
    fn xmlFreeTextWriter(writer: Opaque);
}

pub struct Writer {
    raw: Opaque,
    written: Box<UnsafeCell<Vec<u8>>>,
}

impl Default for Writer {
    fn default() -> Self {
        let written = Box::<UnsafeCell<Vec<u8>>>::default();
        // SAFETY: the vector outlives the output, which the writer owns. Its functions accept a null writer.
        let raw = unsafe {
            xmlNewTextWriter(sys::xmlOutputBufferCreateIO(streams::collect, None, written.get().cast(), null_mut()))
        };
        Self { raw, written }
    }
}

impl Writer {
    /// What has left libxml2's own buffer, which `flush` empties.
    pub fn written(&mut self) -> &mut Vec<u8> {
        self.written.get_mut()
    }

    methods! {
        flush() -> number = xmlTextWriterFlush;
        set_indent(is_on: number) -> number = xmlTextWriterSetIndent;
        set_indent_string(indent: text) -> number = xmlTextWriterSetIndentString;
        start_document(version: text, encoding: text, standalone: text) -> number = xmlTextWriterStartDocument;
        end_document() -> number = xmlTextWriterEndDocument;
        text(content: text) -> number = xmlTextWriterWriteString;
        write_raw(content: text) -> number = xmlTextWriterWriteRaw;
        start_comment() -> number = xmlTextWriterStartComment;
        end_comment() -> number = xmlTextWriterEndComment;
        write_comment(content: text) -> number = xmlTextWriterWriteComment;
        start_attribute(name: text) -> number = xmlTextWriterStartAttribute;
        start_attribute_ns(prefix: text, name: text, uri: text) -> number = xmlTextWriterStartAttributeNS;
        end_attribute() -> number = xmlTextWriterEndAttribute;
        write_attribute(name: text, value: text) -> number = xmlTextWriterWriteAttribute;
        write_attribute_ns(prefix: text, name: text, uri: text, value: text) -> number = xmlTextWriterWriteAttributeNS;
        start_element(name: text) -> number = xmlTextWriterStartElement;
        start_element_ns(prefix: text, name: text, uri: text) -> number = xmlTextWriterStartElementNS;
        end_element() -> number = xmlTextWriterEndElement;
        full_end_element() -> number = xmlTextWriterFullEndElement;
        start_pi(target: text) -> number = xmlTextWriterStartPI;
        end_pi() -> number = xmlTextWriterEndPI;
        write_pi(target: text, content: text) -> number = xmlTextWriterWritePI;
        start_cdata() -> number = xmlTextWriterStartCDATA;
        end_cdata() -> number = xmlTextWriterEndCDATA;
        write_cdata(content: text) -> number = xmlTextWriterWriteCDATA;
        start_dtd(name: text, public_id: text, system_id: text) -> number = xmlTextWriterStartDTD;
        end_dtd() -> number = xmlTextWriterEndDTD;
        write_dtd(name: text, public_id: text, system_id: text, subset: text) -> number = xmlTextWriterWriteDTD;
        start_dtd_element(name: text) -> number = xmlTextWriterStartDTDElement;
        end_dtd_element() -> number = xmlTextWriterEndDTDElement;
        write_dtd_element(name: text, content: text) -> number = xmlTextWriterWriteDTDElement;
        start_dtd_attlist(name: text) -> number = xmlTextWriterStartDTDAttlist;
        end_dtd_attlist() -> number = xmlTextWriterEndDTDAttlist;
        write_dtd_attlist(name: text, content: text) -> number = xmlTextWriterWriteDTDAttlist;
        start_dtd_entity(is_parameter: number, name: text) -> number = xmlTextWriterStartDTDEntity;
        end_dtd_entity() -> number = xmlTextWriterEndDTDEntity;
        write_dtd_entity(is_parameter: number, name: text, public: text, system: text, notation: text, content: text)
            -> number = xmlTextWriterWriteDTDEntity;
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // SAFETY: the writer is not used again, and its vector goes after it.
        unsafe { xmlFreeTextWriter(self.raw) }
    }
}
