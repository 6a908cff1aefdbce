//! The format of `var_dump`.

use howdah_ext_api::linked::*;

use super::{Member, Printer, visible_name};
use crate::member;

/// How much text may pile up before it is written out.
const CHUNK: usize = 1 << 16;

impl Printer<'_> {
    pub(super) fn var_dump(&mut self, value: &Value, indent: usize) -> Result {
        if self.text.len() > CHUNK {
            self.flush()?;
        }
        self.indent(indent);
        let mark: &[u8] = if value.as_reference().is_some_and(|shared| shared.ref_count() > 1) { b"&" } else { b"" };
        let on_cycle = |this: &mut Self| {
            this.text.extend(b"*RECURSION*\n");
            Ok(())
        };
        match value.unref().view() {
            View::Null | View::Ref(_) => self.write(&[mark, b"NULL\n"]),
            View::Bool(flag) => self.write(&[mark, if flag { b"bool(true)\n" } else { b"bool(false)\n" }]),
            View::Int(value) => self.labelled(&[mark, b"int("], value, b")\n"),
            View::Float(value) => {
                self.write(&[mark, b"float("]);
                number::write_float(&mut self.text, value, self.precision);
                self.text.extend(b")\n");
            }
            View::Str(string) => {
                self.labelled(&[mark, b"string("], string.len() as i64, b") \"");
                self.write(&[string, b"\"\n"]);
            }
            View::Resource(resource) => {
                self.labelled(&[mark, b"resource("], resource.id(), b") of type (");
                self.write(&[resource.type_name().as_bytes(), b")\n"]);
            }
            View::Array(array) => {
                self.nested(array.address(), |this| this.dump_array(array, mark, indent), on_cycle)?
            }
            View::Object(object) => match member::case_name(self.cx, object) {
                Some(case) => self.write(&[mark, b"enum(", object.class_name(), b"::", &case, b")\n"]),
                None => self.nested(object.address(), |this| this.dump_object(object, mark, indent), on_cycle)?,
            },
        }
        Ok(())
    }

    fn labelled(&mut self, before: &[&[u8]], number: i64, after: &[u8]) {
        self.write(before);
        self.text.push_int(number);
        self.text.extend(after);
    }

    fn dump_array(&mut self, array: &Array, mark: &[u8], indent: usize) -> Result {
        self.labelled(&[mark, b"array("], array.len() as i64, b") {\n");
        for (key, value) in array {
            self.dump_key(&key.to_value(), &Visibility::Public, indent + 2);
            self.var_dump(value, indent + 2)?;
        }
        self.indent(indent);
        self.text.extend(b"}\n");
        Ok(())
    }

    fn dump_object(&mut self, object: &Object, mark: &[u8], indent: usize) -> Result {
        // What `__debugInfo` prints comes after what has been dumped so far.
        self.flush()?;
        let members = self.debug_members(object)?;
        let count = members.iter().filter(|member| !member.value.is_undef()).count();
        self.labelled(&[mark, b"object(", object.display_name(), b")#"], object.id().into(), b" (");
        self.labelled(&[], count as i64, b") {\n");
        for Member { key, visibility, value, missing_type } in &members {
            if let Some(declared) = missing_type {
                self.dump_key(key, visibility, indent + 2);
                self.indent(indent + 2);
                self.write(&[b"uninitialized(", declared, b")\n"]);
            } else if !value.is_undef() {
                self.dump_key(key, visibility, indent + 2);
                self.var_dump(value, indent + 2)?;
            }
        }
        self.indent(indent);
        self.text.extend(b"}\n");
        Ok(())
    }

    fn dump_key(&mut self, key: &Value, visibility: &Visibility, indent: usize) {
        self.indent(indent);
        match key.as_str() {
            Some(name) => self.write(&[b"[\"", name, b"\""]),
            None => self.labelled(&[b"["], key.to_int_silently(), b""),
        }
        match visibility {
            Visibility::Public => {}
            Visibility::Protected => self.text.extend(b":protected"),
            Visibility::Private(class) => self.write(&[b":\"", visible_name(class), b"\":private"]),
        }
        self.text.extend(b"]=>\n");
    }
}
