//! `XMLWriter`, and its methods as functions.

use std::cell::RefCell;
use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::binding::{self, Style, Writer, session};
use crate::libxml;

howdah_ext_api::declarations!("writer");

#[derive(Default)]
struct Output {
    writer: Writer,
    /// None for a writer to memory.
    stream: Option<Value>,
}

#[derive(Default)]
pub struct State {
    output: Option<Rc<RefCell<Output>>>,
    /// An object with the same output and a destructor. A state cannot write as it is dropped, and a destructor of the
    /// writer's own would be lost to a subclass that has one.
    _flusher: Option<Object>,
}

impl NativeState for State {}

type Receiver<'a> = This<'a, State>;

fn output(cx: &mut Context, this: Receiver) -> Result<Rc<RefCell<Output>>> {
    let output = this.get().output.clone();
    output.ok_or_else(|| cx.error("Error", "Invalid or uninitialized XMLWriter object"))
}

/// Passes to a stream what has been written, and returns its length.
fn drain(cx: &mut Context, output: &RefCell<Output>) -> Result<i64> {
    let Some(stream) = output.borrow().stream.clone() else { return Ok(0) };
    let written = std::mem::take(output.borrow_mut().writer.written());
    if written.is_empty() {
        return Ok(0);
    }
    let arguments = [stream, written.into()];
    if !arguments[0].as_resource().is_some_and(Resource::is_open) {
        return Ok(-1);
    }
    Ok(cx.call_function("fwrite", &arguments)?.as_int().unwrap_or(-1))
}

fn flush(cx: &mut Context, output: &RefCell<Output>) -> Result<i64> {
    session::run(cx, Style::Plain, || output.borrow_mut().writer.flush())?;
    drain(cx, output)
}

fn write(cx: &mut Context, this: Receiver, action: impl FnOnce(&mut Writer) -> i32) -> Result<bool> {
    let output = output(cx, this)?;
    let status = session::run(cx, Style::Plain, || action(&mut output.borrow_mut().writer))?;
    Ok((drain(cx, &output)? >= 0) & (status != -1))
}

/// Positions are those of the function, for the method too.
fn check_name(cx: &mut Context, position: usize, subject: &str, name: &[u8]) -> Result {
    if binding::is_name(name) {
        Ok(())
    } else {
        Err(cx.argument_error(position, cat!("must be a valid ", subject, ", \"", name, "\" given")))
    }
}

fn start(cx: &mut Context, writer: &Object, stream: Option<Value>) -> Result {
    let flusher = stream.as_ref().map(|_| cx.instantiate("XMLWriterFlusher")).transpose()?;
    let output = Rc::new(RefCell::new(Output { writer: Writer::default(), stream }));
    let give = |object: &Object, flusher| {
        object.state().map(|state| state.replace(State { output: Some(Rc::clone(&output)), _flusher: flusher }))
    };
    flusher.as_ref().map(|flusher| give(flusher, None));
    give(writer, flusher);
    Ok(())
}

fn create(cx: &mut Context, stream: Option<Value>) -> Result<Object> {
    let writer = libxml::construct_called_class(cx, "XMLWriter")?;
    start(cx, &writer, stream).map(|()| writer)
}

/// Whether the folder of a path exists, or else it is a URL.
fn is_reachable(cx: &mut Context, uri: &[u8]) -> Result<bool> {
    libxml::require_path(cx, uri)?;
    let path = libxml::absolute(cx, uri)?;
    let folder = &path[..path.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1)];
    let names_no_file =
        path.len() >= libxml::PATH_MAX || matches!(uri, b"file://" | b"file:///" | b"file://localhost/");
    Ok(!names_no_file && (libxml::scheme(&path).is_some() || cx.call_function("is_dir", &[folder.into()])?.to_bool()))
}

fn open(cx: &mut Context, uri: &[u8]) -> Result<Option<Value>> {
    if is_reachable(cx, uri)? {
        libxml::open_output(cx, uri)
    } else {
        cx.warn("Unable to resolve file path").map(|()| None)
    }
}

/// Writes an element that has been started to its end.
fn finish_element(writer: &mut Writer, started: i32, content: Option<&Str>) -> i32 {
    let is_failed = started == -1 || content.is_some_and(|content| writer.text(Some(content)) == -1);
    if is_failed { -1 } else { writer.end_element() }
}

trait Argument<'a> {
    fn text(self) -> Option<&'a [u8]>;
}

impl<'a> Argument<'a> for &'a Str {
    fn text(self) -> Option<&'a [u8]> {
        Some(self)
    }
}

impl<'a> Argument<'a> for Option<&'a Str> {
    fn text(self) -> Option<&'a [u8]> {
        self.map(Str::as_bytes)
    }
}

/// Methods that pass their strings to the writer's of the same name, perhaps after checking a name among them.
macro_rules! forward {
    ($($method:ident($($parameter:ident: $type:ty),*)
        $(where $name:ident at $position:literal is $subject:literal)?;)*) => {$(
        fn $method(cx: &mut Context, this: Receiver $(, $parameter: $type)*) -> Result<bool> {
            $(check_name(cx, $position, $subject, $name)?;)?
            write(cx, this, |writer| writer.$method($($parameter.text()),*))
        }
    )*};
}

impl XMLWriterMethods for Natives {
    forward! {
        set_indent_string(indent: &Str);
        start_document(version: Option<&Str>, encoding: Option<&Str>, standalone: Option<&Str>);
        end_document();
        text(content: &Str);
        write_raw(content: &Str);
        start_comment();
        end_comment();
        write_comment(content: &Str);
        start_attribute(name: &Str) where name at 2 is "attribute name";
        start_attribute_ns(prefix: Option<&Str>, name: &Str, uri: Option<&Str>) where name at 3 is "attribute name";
        end_attribute();
        write_attribute(name: &Str, value: &Str) where name at 2 is "attribute name";
        write_attribute_ns(prefix: Option<&Str>, name: &Str, uri: Option<&Str>, value: &Str)
            where name at 3 is "attribute name";
        start_element(name: &Str) where name at 2 is "element name";
        start_element_ns(prefix: Option<&Str>, name: &Str, uri: Option<&Str>) where name at 3 is "element name";
        end_element();
        full_end_element();
        start_pi(target: &Str) where target at 2 is "PI target";
        end_pi();
        write_pi(target: &Str, content: &Str) where target at 2 is "PI target";
        start_cdata();
        end_cdata();
        write_cdata(content: &Str);
        start_dtd(name: &Str, public_id: Option<&Str>, system_id: Option<&Str>);
        end_dtd();
        write_dtd(name: &Str, public_id: Option<&Str>, system_id: Option<&Str>, subset: Option<&Str>);
        start_dtd_element(name: &Str) where name at 2 is "element name";
        end_dtd_element();
        write_dtd_element(name: &Str, content: &Str) where name at 2 is "element name";
        start_dtd_attlist(name: &Str) where name at 2 is "element name";
        end_dtd_attlist();
        write_dtd_attlist(name: &Str, content: &Str) where name at 2 is "element name";
        end_dtd_entity();
    }

    fn open_uri(cx: &mut Context, this: Receiver, uri: &Str) -> Result<bool> {
        open(cx, uri)?.map_or(Ok(false), |stream| start(cx, this.object(), Some(stream)).map(|()| true))
    }

    fn open_memory(cx: &mut Context, this: Receiver) -> Result<bool> {
        start(cx, this.object(), None).map(|()| true)
    }

    fn to_uri(cx: &mut Context, uri: &Str) -> Result<Object> {
        if !is_reachable(cx, uri)? {
            return Err(cx.argument_error(1, "must resolve to a valid file path"));
        }
        let stream =
            libxml::open_output(cx, uri)?.ok_or_else(|| cx.error("Error", "Could not construct libxml writer"))?;
        create(cx, Some(stream))
    }

    fn to_memory(cx: &mut Context) -> Result<Object> {
        create(cx, None)
    }

    fn to_stream(cx: &mut Context, stream: &Value) -> Result<Object> {
        libxml::require_resource(cx, stream, "stream", "stream")?;
        create(cx, Some(stream.clone()))
    }

    fn set_indent(cx: &mut Context, this: Receiver, is_on: bool) -> Result<bool> {
        write(cx, this, |writer| writer.set_indent(is_on.into()))
    }

    fn write_element(cx: &mut Context, this: Receiver, name: &Str, content: Option<&Str>) -> Result<bool> {
        check_name(cx, 2, "element name", name)?;
        write(cx, this, |writer| {
            let started = writer.start_element(name.text());
            finish_element(writer, started, content)
        })
    }

    fn write_element_ns(
        cx: &mut Context,
        this: Receiver,
        prefix: Option<&Str>,
        name: &Str,
        uri: Option<&Str>,
        content: Option<&Str>,
    ) -> Result<bool> {
        check_name(cx, 3, "element name", name)?;
        write(cx, this, |writer| {
            let started = writer.start_element_ns(prefix.text(), name.text(), uri.text());
            finish_element(writer, started, content)
        })
    }

    fn start_dtd_entity(cx: &mut Context, this: Receiver, name: &Str, is_parameter: bool) -> Result<bool> {
        check_name(cx, 2, "attribute name", name)?;
        write(cx, this, |writer| writer.start_dtd_entity(is_parameter.into(), name.text()))
    }

    fn write_dtd_entity(
        cx: &mut Context,
        this: Receiver,
        name: &Str,
        content: &Str,
        is_parameter: bool,
        public_id: Option<&Str>,
        system_id: Option<&Str>,
        notation: Option<&Str>,
    ) -> Result<bool> {
        check_name(cx, 2, "element name", name)?;
        write(cx, this, |writer| {
            writer.write_dtd_entity(
                is_parameter.into(),
                name.text(),
                public_id.text(),
                system_id.text(),
                notation.text(),
                content.text(),
            )
        })
    }

    fn output_memory(cx: &mut Context, this: Receiver, empties: bool) -> Result<Str> {
        if output(cx, this)?.borrow().stream.is_some() {
            return Ok(Str::default());
        }
        Ok(Self::flush(cx, this, empties)?.into_str().unwrap_or_default())
    }

    fn flush(cx: &mut Context, this: Receiver, empties: bool) -> Result<Value> {
        let output = output(cx, this)?;
        let length = flush(cx, &output)?;
        let Output { writer, stream: None } = &mut *output.borrow_mut() else { return Ok(length.into()) };
        let text = Str::new(writer.written());
        if empties {
            writer.written().clear();
        }
        Ok(text.into())
    }
}

impl XMLWriterFlusherMethods for Natives {
    fn destruct(cx: &mut Context, this: Receiver) -> Result<Value> {
        output(cx, this).and_then(|output| flush(cx, &output)).map(|_| Value::NULL)
    }
}

impl Functions for Natives {
    fn xmlwriter_open_uri(cx: &mut Context, uri: &Str) -> Result<Option<Object>> {
        open(cx, uri)?.map(|stream| create(cx, Some(stream))).transpose()
    }

    fn xmlwriter_open_memory(cx: &mut Context) -> Result<Option<Object>> {
        create(cx, None).map(Some)
    }
}
