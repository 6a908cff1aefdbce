//! The format of `var_dump`, and of `debug_zval_dump`, which adds reference counts.

use howdah_ext_api::linked::*;

use super::{Member, Printer, visible_name};
use crate::member;

/// How much text may pile up before it is written out.
const CHUNK: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Counts {
    Hidden,
    Shown,
}

/// How one value is dumped.
#[derive(Clone, Copy)]
struct Style {
    indent: usize,
    counts: Counts,
    /// What marks a shared variable.
    mark: &'static [u8],
}

impl Style {
    fn inner(self) -> Self {
        Self { indent: self.indent + 2, mark: b"", ..self }
    }
}

impl Printer<'_> {
    pub(super) fn dump_all(mut self, first: &Value, others: &[Value], counts: Counts) -> Result {
        let style = Style { indent: 0, counts, mark: b"" };
        let outcome = std::iter::once(first).chain(others).try_for_each(|value| self.dump(value, style));
        self.finish(outcome).map(drop)
    }

    fn dump(&mut self, value: &Value, style: Style) -> Result {
        self.cx.check_limits()?;
        if self.text.len() > CHUNK {
            self.flush()?;
        }
        self.indent(style.indent);
        let Some(reference) = value.as_reference() else { return self.dump_plain(value, style) };
        if style.counts == Counts::Hidden {
            return self.dump_plain(
                &reference.get(),
                Style { mark: if reference.ref_count() > 1 { b"&" } else { b"" }, ..style },
            );
        }
        self.labelled(&[b"reference refcount("], reference.ref_count().into(), b") {\n");
        self.dump(&reference.get(), style.inner())?;
        self.close(style);
        Ok(())
    }

    fn dump_plain(&mut self, value: &Value, style: Style) -> Result {
        let mark = style.mark;
        let on_cycle = |this: &mut Self| {
            this.text.extend(b"*RECURSION*\n");
            Ok(())
        };
        match value.view() {
            View::Null | View::Ref(_) => self.write(&[mark, b"NULL"]),
            View::Bool(flag) => self.write(&[mark, if flag { b"bool(true)" } else { b"bool(false)" }]),
            View::Int(value) => self.labelled(&[mark, b"int("], value, b")"),
            View::Float(value) => {
                self.write(&[mark, b"float("]);
                number::write_float(&mut self.text, value, self.precision);
                self.text.push(b')');
            }
            View::Str(string) => {
                self.labelled(&[mark, b"string("], string.len() as i64, b") \"");
                self.write(&[string, b"\""]);
                self.count((!string.is_interned()).then(|| string.ref_count()), style);
            }
            View::Resource(resource) => {
                self.labelled(&[mark, b"resource("], resource.id(), b") of type (");
                self.write(&[resource.type_name().as_bytes(), b")"]);
                self.count(Some(resource.ref_count()), style);
            }
            View::Array(array) => {
                let count = (!value.is_immortal()).then(|| array.ref_count());
                return self.nested(array.address(), |this| this.dump_array(array, count, style), on_cycle);
            }
            View::Object(object) => match member::case_name(self.cx, object).filter(|_| style.counts == Counts::Hidden)
            {
                Some(case) => self.write(&[mark, b"enum(", object.class_name(), b"::", &case, b")"]),
                None => return self.nested(object.address(), |this| this.dump_object(object, style), on_cycle),
            },
        }
        self.text.push(b'\n');
        Ok(())
    }

    /// What outlives the request has no count.
    fn count(&mut self, count: Option<u32>, style: Style) {
        match (style.counts, count) {
            (Counts::Hidden, _) => {}
            (Counts::Shown, Some(count)) => self.labelled(&[b" refcount("], count.into(), b")"),
            (Counts::Shown, None) => self.text.extend(b" interned"),
        }
    }

    fn open(&mut self, count: Option<u32>, style: Style) {
        self.count(count, style);
        self.text.extend(if style.counts == Counts::Shown && count.is_some() { b"{\n" } else { b" {\n" });
    }

    fn close(&mut self, style: Style) {
        self.indent(style.indent);
        self.text.extend(b"}\n");
    }

    fn labelled(&mut self, before: &[&[u8]], number: i64, after: &[u8]) {
        self.write(before);
        self.text.push_int(number);
        self.text.extend(after);
    }

    fn dump_array(&mut self, array: &Array, count: Option<u32>, style: Style) -> Result {
        self.labelled(&[style.mark, b"array("], array.len() as i64, b")");
        if style.counts == Counts::Shown && !array.is_empty() && !array.has_key_table() {
            self.text.extend(b" packed");
        }
        self.open(count, style);
        for (key, value) in array {
            self.dump_key(&key.to_value(), &Visibility::Public, style.inner().indent);
            self.dump(value, style.inner())?;
        }
        self.close(style);
        Ok(())
    }

    fn dump_object(&mut self, object: &Object, style: Style) -> Result {
        // What `__debugInfo` prints comes after what has been dumped so far.
        self.flush()?;
        let (count, inner) = (self.cx.holder_count(object), style.inner());
        let members = self.debug_members(object)?;
        let kind: &[u8] = match self.cx.laziness(object) {
            None => b"",
            Some(Laziness::Pending { is_proxy: false, .. }) => b"lazy ghost ",
            Some(_) => b"lazy proxy ",
        };
        self.labelled(&[style.mark, kind, b"object(", object.display_name(), b")#"], object.id().into(), b" (");
        self.labelled(&[], members.iter().filter(|member| !member.value.is_undef()).count() as i64, b")");
        self.open(Some(count), style);
        for Member { key, visibility, value, missing_type } in &members {
            if let Some(declared) = missing_type {
                self.dump_key(key, visibility, inner.indent);
                self.indent(inner.indent);
                self.write(&[b"uninitialized(", declared, b")\n"]);
            } else if !value.is_undef() {
                self.dump_key(key, visibility, inner.indent);
                self.dump(value, inner)?;
            }
        }
        self.close(style);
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
