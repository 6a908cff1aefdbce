//! The format of `var_export`: PHP source.

use howdah_ext_api::linked::*;

use super::Printer;
use crate::member;

impl Printer<'_> {
    pub(super) fn var_export(&mut self, value: &Value, indent: usize) -> Result {
        self.cx.check_limits()?;
        let on_cycle = |this: &mut Self| {
            this.text.extend(b"NULL");
            this.cx.raise(Level::WARNING, b"var_export does not handle circular references")
        };
        match value.unref().view() {
            View::Null | View::Resource(_) | View::Ref(_) => self.text.extend(b"NULL"),
            View::Bool(flag) => self.text.extend(if flag { b"true" } else { b"false" }),
            // Written out, the smallest integer would read back as a float.
            View::Int(i64::MIN) => self.text.extend(b"-9223372036854775807-1"),
            View::Int(value) => self.text.push_int(value),
            View::Float(value) => self.export_float(value),
            View::Str(string) => self.export_string(string),
            View::Array(array) => self.nested(array.address(), |this| this.export_array(array, indent), on_cycle)?,
            View::Object(object) => {
                self.nested(object.address(), |this| this.export_object(object, indent), on_cycle)?
            }
        }
        Ok(())
    }

    fn export_float(&mut self, value: f64) {
        let start = self.text.len();
        number::write_float(&mut self.text, value, self.precision);
        if value.is_finite() && !self.text[start..].contains(&b'.') {
            self.text.extend(b".0");
        }
    }

    fn export_string(&mut self, string: &[u8]) {
        self.text.push(b'\'');
        let mut copied = 0;
        for special in memchr::memchr3_iter(b'\'', b'\\', 0, string) {
            self.text.extend(&string[copied..special]);
            match string[special] {
                0 => self.text.extend(br#"' . "\0" . '"#),
                byte => self.text.extend(&[b'\\', byte]),
            }
            copied = special + 1;
        }
        self.write(&[&string[copied..], b"'"]);
    }

    /// A nested array or object starts on a line of its own.
    fn start_block(&mut self, indent: usize) {
        if indent > 0 {
            self.text.push(b'\n');
            self.indent(indent);
        }
    }

    fn export_entry(&mut self, key: Key<'_>, value: &Value, indent: usize) -> Result {
        match key {
            Key::Int(index) => self.text.push_int(index),
            name => self.export_string(name.as_bytes().unwrap_or_default()),
        }
        self.text.extend(b" => ");
        self.var_export(value, indent + 2)?;
        self.text.extend(b",\n");
        Ok(())
    }

    fn export_array(&mut self, array: &Array, indent: usize) -> Result {
        self.start_block(indent);
        self.text.extend(b"array (\n");
        for (key, value) in array {
            self.indent(indent + 2);
            self.export_entry(key, value, indent)?;
        }
        self.indent(indent);
        self.text.push(b')');
        Ok(())
    }

    fn export_object(&mut self, object: &Object, indent: usize) -> Result {
        self.start_block(indent);
        let class = object.class_name();
        if let Some(case) = member::case_name(self.cx, object) {
            self.write(&[b"\\", class, b"::", &case]);
            return Ok(());
        }
        let is_plain = class.as_bytes() == b"stdClass";
        if is_plain {
            self.text.extend(b"(object) array(\n");
        } else {
            self.write(&[b"\\", class, b"::__set_state(array(\n"]);
        }
        let elements = object.stand_in().and_then(Value::into_array).or_else(|| object.shown_properties());
        for Property { name, value, .. } in &member::tidied(self.cx.exported_properties(object)?) {
            self.indent(indent + 3);
            let index = Some(Key::from(name)).filter(|&key| elements.as_ref().is_some_and(|all| all.contains_key(key)));
            self.export_entry(index.unwrap_or(Key::Str(name)), value, indent)?;
        }
        self.indent(indent);
        self.text.extend(if is_plain { b")" } else { b"))" });
        Ok(())
    }
}
