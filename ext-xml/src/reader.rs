//! `XMLReader`.

use howdah_ext_api::loadable::*;

use crate::binding::{self, Document, Reader, SchemaLanguage, Source, Style, session};
use crate::dom::wrapper::{HasNode, wrap_optional};
use crate::dom::{debug, loading};
use crate::libxml;

howdah_ext_api::declarations!("reader");

#[derive(Default)]
pub struct State {
    reader: Option<Reader>,
    options: i64,
}

impl NativeState for State {}

type Receiver<'a> = This<'a, State>;

/// Works with the reader, if there is one. It is out of its object meanwhile, so that a stream cannot reach it.
fn with_reader<T>(cx: &mut Context, this: Receiver, action: impl FnOnce(&mut Reader) -> T) -> Result<Option<T>> {
    let Some(mut reader) = this.get_mut().reader.take() else { return Ok(None) };
    let options = this.get().options;
    session::run(cx, Style::Full { options }, || {
        let result = action(&mut reader);
        this.get_mut().reader.get_or_insert(reader);
        Some(result)
    })
}

fn loaded<T>(cx: &mut Context, result: Option<T>, activity: &str) -> Result<T> {
    result.ok_or_else(|| cx.error("Error", cat!("Data must be loaded before ", activity)))
}

fn succeeds(cx: &mut Context, this: Receiver, action: impl FnOnce(&mut Reader) -> i32) -> Result<bool> {
    Ok(with_reader(cx, this, action)? == Some(1))
}

fn text(cx: &mut Context, this: Receiver, action: impl FnOnce(&mut Reader) -> Option<Str>) -> Result<Option<Str>> {
    with_reader(cx, this, action).map(Option::flatten)
}

fn number(cx: &mut Context, this: Receiver, action: impl FnOnce(&mut Reader) -> i32) -> Result<i64> {
    match with_reader(cx, this, action)? {
        Some(-1) => Err(cx.error("Error", "Failed to read property because no XML data has been read yet")),
        number => Ok(number.unwrap_or(0).into()),
    }
}

fn check_encoding<'a>(cx: &mut Context, encoding: Option<&'a Str>) -> Result<Option<&'a [u8]>> {
    encoding.map(|encoding| libxml::require_c_string(cx, 2, encoding)).transpose()?;
    if encoding.is_some_and(|encoding| !binding::is_encoding(encoding)) {
        return Err(cx.argument_error(2, "must be a valid character encoding"));
    }
    Ok(encoding.map(Str::as_bytes))
}

fn open(cx: &mut Context, source: Source, encoding: Option<&Str>, options: i64) -> Result<State> {
    let location = match source {
        Source::Uri(uri) => libxml::require_path(cx, uri).and_then(|()| libxml::absolute(cx, uri))?,
        Source::Bytes(bytes) => libxml::require_filled(cx, 1, bytes).and_then(|()| libxml::working_directory(cx))?,
    };
    let encoding = check_encoding(cx, encoding)?;
    let reader = session::run(cx, Style::Full { options }, || match source {
        Source::Uri(_) => Reader::of_uri(&location, encoding, options as i32),
        Source::Bytes(bytes) => Reader::of_bytes(bytes, &location, encoding, options as i32),
    })?;
    Ok(State { reader, options })
}

fn failure(source: Source) -> &'static str {
    if matches!(source, Source::Uri(_)) { "Unable to open source data" } else { "Unable to load source data" }
}

fn reopen(cx: &mut Context, this: Receiver, source: Source, encoding: Option<&Str>, options: i64) -> Result<Value> {
    this.get_mut().reader = None;
    *this.get_mut() = open(cx, source, encoding, options)?;
    let is_open = this.get().reader.is_some();
    if is_open { Ok(true.into()) } else { cx.warn(failure(source)).map(|()| false.into()) }
}

fn create(cx: &mut Context, state: State, failure: &str) -> Result<Object> {
    if state.reader.is_none() {
        return Err(cx.error("Error", failure));
    }
    let object = libxml::construct_called_class(cx, "XMLReader")?;
    object.state().map(|old| old.replace(state));
    Ok(object)
}

fn set_schema(cx: &mut Context, this: Receiver, language: SchemaLanguage, source: Option<Source>) -> Result<bool> {
    if let Some(Source::Uri(text) | Source::Bytes(text)) = source {
        libxml::require_filled(cx, 1, text)?;
    }
    if language == SchemaLanguage::Xsd && this.get().reader.is_none() {
        return Err(cx.error("Error", "Schema must be set prior to reading"));
    }
    let schema = source.map(|source| loading::parse_schema(cx, language, source)).transpose()?;
    let is_set = !matches!(schema, Some(None))
        && with_reader(cx, this, |reader| reader.set_schema(language, schema.flatten()))? == Some(true);
    if is_set { Ok(true) } else { cx.warn("Schema contains errors").map(|()| false) }
}

fn parser_property(cx: &mut Context, status: Option<i32>) -> Result<i32> {
    match status {
        Some(-1) => Err(cx.argument_error(1, "must be a valid parser property")),
        status => status.ok_or_else(|| cx.error("Error", "Cannot access parser properties before loading data")),
    }
}

/// Members that have no parameters, by the type of their result.
macro_rules! forward {
    ($($type:ty: $finish:expr, $call:ident { $($member:ident = $method:ident;)* })*) => {$($(
        fn $member(cx: &mut Context, this: Receiver) -> Result<$type> {
            $call(cx, this, Reader::$method).map($finish)
        }
    )*)*};
}

impl XMLReaderMethods for Natives {
    forward! {
        i64: i64::from, number {
            get_attribute_count = attribute_count;
            get_depth = depth;
            get_node_type = node_type;
        }
        bool: |number| number != 0, number {
            get_has_attributes = has_attributes;
            get_has_value = has_value;
            get_is_default = is_default;
            get_is_empty_element = is_empty_element;
        }
        bool: bool::from, succeeds {
            is_valid = is_valid;
            move_to_element = move_to_element;
            move_to_first_attribute = move_to_first_attribute;
            move_to_next_attribute = move_to_next_attribute;
        }
        Str: Option::unwrap_or_default, text {
            get_base_uri = base_uri;
            get_local_name = local_name;
            get_name = name;
            get_namespace_uri = namespace_uri;
            get_prefix = prefix;
            get_value = value;
            get_xml_lang = language;
            read_inner_xml = inner_xml;
            read_outer_xml = outer_xml;
            read_string = string;
        }
    }

    fn open(cx: &mut Context, this: Receiver, uri: &Str, encoding: Option<&Str>, options: i64) -> Result<Value> {
        reopen(cx, this, Source::Uri(uri), encoding, options)
    }

    fn xml(cx: &mut Context, this: Receiver, source: &Str, encoding: Option<&Str>, options: i64) -> Result<Value> {
        reopen(cx, this, Source::Bytes(source), encoding, options)
    }

    fn from_uri(cx: &mut Context, uri: &Str, encoding: Option<&Str>, options: i64) -> Result<Object> {
        let source = Source::Uri(uri);
        open(cx, source, encoding, options).and_then(|state| create(cx, state, failure(source)))
    }

    fn from_string(cx: &mut Context, source: &Str, encoding: Option<&Str>, options: i64) -> Result<Object> {
        let source = Source::Bytes(source);
        open(cx, source, encoding, options).and_then(|state| create(cx, state, failure(source)))
    }

    fn from_stream(
        cx: &mut Context,
        stream: &Value,
        encoding: Option<&Str>,
        options: i64,
        uri: Option<&Str>,
    ) -> Result<Object> {
        libxml::require_resource(cx, stream, "stream", "stream")?;
        let (encoding, uri) = (check_encoding(cx, encoding)?, uri.map(Str::as_bytes));
        let reader = session::run(cx, Style::Full { options }, || {
            Reader::of_stream(stream.clone(), uri, encoding, options as i32)
        })?;
        create(cx, State { reader, options }, "Could not construct libxml reader")
    }

    fn close(_: &mut Context, this: Receiver) -> Result {
        this.get_mut().reader = None;
        Ok(())
    }

    fn read(cx: &mut Context, this: Receiver) -> Result<bool> {
        let status = with_reader(cx, this, Reader::read)?;
        Ok(loaded(cx, status, "reading")? == 1)
    }

    fn next(cx: &mut Context, this: Receiver, name: Option<&Str>) -> Result<bool> {
        let is_found = with_reader(cx, this, |reader| {
            while reader.skip() == 1 {
                if name.is_none_or(|name| reader.local_name().as_deref() == Some(name)) {
                    return true;
                }
            }
            false
        })?;
        loaded(cx, is_found, "reading")
    }

    fn get_attribute(cx: &mut Context, this: Receiver, name: &Str) -> Result<Option<Str>> {
        libxml::require_filled(cx, 1, name)?;
        text(cx, this, |reader| reader.attribute(Some(name)))
    }

    fn get_attribute_no(cx: &mut Context, this: Receiver, index: i64) -> Result<Option<Str>> {
        text(cx, this, |reader| reader.attribute_at(index as i32))
    }

    fn get_attribute_ns(cx: &mut Context, this: Receiver, name: &Str, uri: &Str) -> Result<Option<Str>> {
        libxml::require_filled(cx, 1, name)?;
        libxml::require_filled(cx, 2, uri)?;
        text(cx, this, |reader| reader.attribute_in(Some(name), Some(uri)))
    }

    fn lookup_namespace(cx: &mut Context, this: Receiver, prefix: &Str) -> Result<Option<Str>> {
        libxml::require_filled(cx, 1, prefix)?;
        text(cx, this, |reader| reader.resolve_prefix(Some(prefix)))
    }

    fn move_to_attribute(cx: &mut Context, this: Receiver, name: &Str) -> Result<bool> {
        libxml::require_filled(cx, 1, name)?;
        succeeds(cx, this, |reader| reader.move_to_attribute(Some(name)))
    }

    fn move_to_attribute_no(cx: &mut Context, this: Receiver, index: i64) -> Result<bool> {
        succeeds(cx, this, |reader| reader.move_to_attribute_at(index as i32))
    }

    fn move_to_attribute_ns(cx: &mut Context, this: Receiver, name: &Str, uri: &Str) -> Result<bool> {
        libxml::require_filled(cx, 1, name)?;
        libxml::require_filled(cx, 2, uri)?;
        succeeds(cx, this, |reader| reader.move_to_attribute_in(Some(name), Some(uri)))
    }

    fn get_parser_property(cx: &mut Context, this: Receiver, property: i64) -> Result<bool> {
        let status = with_reader(cx, this, |reader| reader.property(property as i32))?;
        Ok(parser_property(cx, status)? != 0)
    }

    fn set_parser_property(cx: &mut Context, this: Receiver, property: i64, value: bool) -> Result<bool> {
        let status = with_reader(cx, this, |reader| reader.set_property(property as i32, value.into()))?;
        parser_property(cx, status).map(|_| true)
    }

    fn set_schema(cx: &mut Context, this: Receiver, filename: Option<&Str>) -> Result<bool> {
        set_schema(cx, this, SchemaLanguage::Xsd, filename.map(|filename| Source::Uri(filename)))
    }

    fn set_relax_ng_schema(cx: &mut Context, this: Receiver, filename: Option<&Str>) -> Result<bool> {
        set_schema(cx, this, SchemaLanguage::RelaxNg, filename.map(|filename| Source::Uri(filename)))
    }

    fn set_relax_ng_schema_source(cx: &mut Context, this: Receiver, source: Option<&Str>) -> Result<bool> {
        set_schema(cx, this, SchemaLanguage::RelaxNg, source.map(|source| Source::Bytes(source)))
    }

    fn expand(cx: &mut Context, this: Receiver, base: Option<&Object>) -> Result<Option<Object>> {
        let document = base.map_or_else(|| Ok(Document::placeholder()), |base| base.document(cx))?;
        let copy = with_reader(cx, this, |reader| reader.expand(&document))?;
        let copy = loaded(cx, copy, "expanding")?;
        if copy.is_none() {
            cx.warn("An Error Occurred while expanding")?;
        }
        wrap_optional(cx, copy)
    }

    fn debug_info(cx: &mut Context, this: Receiver) -> Result<Value> {
        // Before the first read this one property has no value.
        let has_node = with_reader(cx, this, Reader::is_empty_element)? != Some(-1);
        let names = format!(
            "attributeCount baseURI depth hasAttributes hasValue isDefault {} localName name namespaceURI nodeType \
             prefix value xmlLang",
            if has_node { "isEmptyElement" } else { "" }
        );
        debug::describe(cx, this.object(), &names)
    }
}
