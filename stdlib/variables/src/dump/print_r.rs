//! The format of `print_r`.

use howdah_ext_api::linked::*;

use super::{Member, Printer, visible_name};
use crate::member;

impl Printer<'_> {
    pub(super) fn print_r(&mut self, value: &Value, indent: usize) -> Result {
        self.cx.check_limits()?;
        let on_cycle = |this: &mut Self| {
            this.text.extend(b" *RECURSION*");
            Ok(())
        };
        match value.unref().view() {
            View::Array(array) => {
                self.text.extend(b"Array\n");
                let entries = array.iter().map(|(key, value)| (key.to_value(), &Visibility::Public, value));
                self.nested(array.address(), |this| this.print_entries(entries, indent), on_cycle)
            }
            View::Object(object) => {
                self.print_heading(object);
                self.nested(object.address(), |this| this.print_members(object, indent), on_cycle)
            }
            _ => {
                self.text.extend(&value.to_str(self.cx)?);
                Ok(())
            }
        }
    }

    fn print_heading(&mut self, object: &Object) {
        self.text.extend(object.display_name());
        match member::case_name(self.cx, object) {
            None => self.text.extend(b" Object\n"),
            Some(_) if object.layout().slot_count() == 1 => self.text.extend(b" Enum\n"),
            Some(_) => self.write(&[b" Enum:", object.slot(1).type_name().as_bytes(), b"\n"]),
        }
    }

    fn print_members(&mut self, object: &Object, indent: usize) -> Result {
        let members = self.debug_members(object)?;
        let defined = members.iter().filter(|member| !member.value.is_undef());
        self.print_entries(
            defined.map(|Member { key, visibility, value, .. }| (key.clone(), visibility, value)),
            indent,
        )
    }

    fn print_entries<'v>(
        &mut self,
        entries: impl Iterator<Item = (Value, &'v Visibility, &'v Value)>,
        indent: usize,
    ) -> Result {
        self.indent(indent);
        self.text.extend(b"(\n");
        for (key, visibility, value) in entries {
            self.indent(indent + 4);
            self.text.push(b'[');
            self.print_r(&key, 0)?;
            match visibility {
                Visibility::Public => {}
                Visibility::Protected => self.text.extend(b":protected"),
                Visibility::Private(class) => self.write(&[b":", visible_name(class), b":private"]),
            }
            self.text.extend(b"] => ");
            self.print_r(value, indent + 8)?;
            self.text.push(b'\n');
        }
        self.indent(indent);
        self.text.extend(b")\n");
        Ok(())
    }
}
