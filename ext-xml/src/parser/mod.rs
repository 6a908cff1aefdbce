//! `XMLParser` and the `xml_*` functions: a parser that is fed in pieces, and calls handlers.

use std::rc::Rc;

use howdah_ext_api::loadable::*;

use self::encoding::Encoding;
use self::outline::Outline;
use crate::binding::{PushParser, Style, session};

mod encoding;
mod events;
mod outline;

howdah_ext_api::declarations!("parser/mod");

/// One line for each error code.
const MESSAGES: &str = include_str!("messages.txt");

const CASE_FOLDING: i64 = 1;
const TARGET_ENCODING: i64 = 2;
const SKIP_TAG_START: i64 = 3;
const SKIP_WHITE: i64 = 4;
const PARSE_HUGE: i64 = 5;

#[derive(Clone, Copy)]
enum Handler {
    Start,
    End,
    Text,
    Instruction,
    Default,
    UnparsedEntity,
    Notation,
    ExternalEntity,
    NamespaceStart,
    /// As in PHP on libxml2, it is never called.
    NamespaceEnd,
}

const HANDLER_COUNT: usize = Handler::NamespaceEnd as usize + 1;

#[derive(Clone, Copy, Default)]
struct Options {
    encoding: Encoding,
    separator: Option<u8>,
    folds_case: bool,
    skipped_length: usize,
    skips_white_space: bool,
    is_huge: bool,
}

#[derive(Default)]
pub struct Parser {
    parser: Option<Rc<PushParser>>,
    options: Options,
    handlers: [Option<Callable>; HANDLER_COUNT],
    /// Events of a kind that has had a handler, even null, no longer go to the default one.
    has_been_set: [bool; HANDLER_COUNT],
    /// What `xml_set_object` has set, and the names of those of its methods that are handlers.
    object: Option<Object>,
    method_names: [Option<Str>; HANDLER_COUNT],
    outline: Option<Outline>,
}

impl NativeState for Parser {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.handlers.iter().flatten().for_each(|handler| handler.trace(tracer));
        self.object.iter().for_each(|object| tracer.object(object));
    }
}

type Receiver<'a> = This<'a, Parser>;

fn receiver<'a>(cx: &mut Context, object: &'a Object) -> Result<(Receiver<'a>, Rc<PushParser>)> {
    let both = This::of(object).and_then(|this: Receiver| Some((this, this.get().parser.clone()?)));
    both.ok_or_else(|| cx.error("Error", "XMLParser is not properly initialized"))
}

fn create(cx: &mut Context, encoding: Option<&Str>, separator: Option<&[u8]>) -> Result<Object> {
    let encoding = encoding.filter(|name| !name.is_empty()).map_or(Some(Encoding::Utf8), |name| Encoding::named(name));
    let encoding = encoding.ok_or_else(|| cx.argument_error(1, "is not a supported source encoding"))?;
    let parser = Some(Rc::new(PushParser::new(separator.is_some())));
    let separator = separator.and_then(<[u8]>::first).copied();
    let options = Options { encoding, separator, folds_case: true, ..Options::default() };
    let object = cx.instantiate("XMLParser")?;
    object.state().map(|state| state.replace(Parser { parser, options, ..Parser::default() }));
    Ok(object)
}

fn method(cx: &mut Context, object: &Object, name: &Str) -> Result<Option<Callable>> {
    let pair = [Value::from(object), name.into()];
    let exists = cx.call_function("method_exists", &pair)?.to_bool();
    // A closure made in the object's own scope reaches a private method too.
    let find = |cx: &mut Context| {
        let method = cx.construct("ReflectionMethod", &pair)?;
        let closure = cx.call_method(&method, "getClosure", &pair[..1])?;
        cx.callable_argument(2, &closure, false)
    };
    exists.then(|| find(cx)).transpose()
}

/// A handler that is no callable: none if the name is empty, or else a method of the parser's object.
fn named_handler(cx: &mut Context, this: Receiver, position: usize, name: &Str) -> Result<Option<Callable>> {
    if name.is_empty() {
        return Ok(None);
    }
    let object = this.get().object.clone();
    let object = object.ok_or_else(|| {
        cx.argument_error(position, "an object must be set via xml_set_object() to be able to lookup method")
    })?;
    let missing = |cx: &mut Context| {
        cx.argument_error(position, cat!("method ", object.class_name(), "::", name, "() does not exist"))
    };
    method(cx, &object, name)?.ok_or_else(|| missing(cx)).map(Some)
}

fn set_handlers(cx: &mut Context, parser: &Object, handlers: &[(Handler, &Value)]) -> Result {
    let (this, _) = receiver(cx, parser)?;
    let mut names = Vec::new();
    for (_, value) in handlers {
        let is_name =
            value.as_str().is_some() && !cx.call_function("is_callable", std::slice::from_ref(value))?.to_bool();
        names.push(value.as_str().filter(|_| is_name));
    }
    if names.iter().any(Option::is_some) {
        cx.report(Level::DEPRECATED, "Passing non-callable strings is deprecated since 8.4")?;
    }
    for (position, (&(handler, value), name)) in (2..).zip(handlers.iter().zip(names)) {
        let callable = match name {
            Some(name) => named_handler(cx, this, position, name)?,
            None => (!value.is_null()).then(|| cx.callable_argument(position, value, true)).transpose()?,
        };
        let (parser, slot) = (&mut *this.get_mut(), handler as usize);
        parser.method_names[slot] = name.filter(|_| callable.is_some()).cloned();
        parser.handlers[slot] = callable;
        parser.has_been_set[slot] = true;
    }
    Ok(())
}

fn feed(cx: &mut Context, object: &Object, data: &[u8], is_last: bool) -> Result<i64> {
    let (this, parser) = receiver(cx, object)?;
    if parser.is_parsing() {
        return Err(cx.error("Error", "Parser must not be called recursively"));
    }
    let is_huge = this.get().options.is_huge;
    session::run(cx, Style::Silent, || {
        parser.feed(data, is_last, is_huge, &|cx, event| events::dispatch(cx, this, event)).into()
    })
}

fn position(cx: &mut Context, parser: &Object) -> Result<[i64; 3]> {
    Ok(receiver(cx, parser)?.1.position())
}

fn unknown_option(cx: &mut Context) -> Throw {
    cx.argument_error(2, "must be a XML_OPTION_* constant")
}

macro_rules! handler_setters {
    ($($function:ident => $handler:ident;)*) => {$(
        fn $function(cx: &mut Context, parser: &Object, handler: &Value) -> Result {
            set_handlers(cx, parser, &[(Handler::$handler, handler)])
        }
    )*};
}

impl Functions for Natives {
    handler_setters! {
        xml_set_character_data_handler => Text;
        xml_set_processing_instruction_handler => Instruction;
        xml_set_default_handler => Default;
        xml_set_unparsed_entity_decl_handler => UnparsedEntity;
        xml_set_notation_decl_handler => Notation;
        xml_set_external_entity_ref_handler => ExternalEntity;
        xml_set_start_namespace_decl_handler => NamespaceStart;
        xml_set_end_namespace_decl_handler => NamespaceEnd;
    }

    fn xml_set_element_handler(cx: &mut Context, parser: &Object, start: &Value, end: &Value) -> Result {
        set_handlers(cx, parser, &[(Handler::Start, start), (Handler::End, end)])
    }

    fn xml_parser_create(cx: &mut Context, encoding: Option<&Str>) -> Result<Object> {
        create(cx, encoding, None)
    }

    fn xml_parser_create_ns(cx: &mut Context, encoding: Option<&Str>, separator: &Str) -> Result<Object> {
        create(cx, encoding, Some(separator))
    }

    fn xml_set_object(cx: &mut Context, parser: &Object, object: &Object) -> Result {
        let (this, _) = receiver(cx, parser)?;
        let names = this.get().method_names.clone();
        for (slot, name) in names.iter().enumerate().filter_map(|(slot, name)| Some((slot, name.as_ref()?))) {
            let problem = cat!(
                "cannot safely swap to object of class ",
                object.class_name(),
                " as method \"",
                name,
                "\" does not exist"
            );
            let callable = method(cx, object, name)?.ok_or_else(|| cx.argument_error(2, problem))?;
            this.get_mut().handlers[slot] = Some(callable);
        }
        this.get_mut().object = Some(object.clone());
        Ok(())
    }

    fn xml_parse(cx: &mut Context, parser: &Object, data: &Str, is_final: bool) -> Result<i64> {
        feed(cx, parser, data, is_final)
    }

    fn xml_parse_into_struct(
        cx: &mut Context,
        object: &Object,
        data: &Str,
        values: &Ref,
        index: Option<&Ref>,
    ) -> Result<Option<i64>> {
        let (this, parser) = receiver(cx, object)?;
        if parser.is_parsing() {
            return cx.warn("Parser must not be called recursively").map(|()| None);
        }
        this.get_mut().outline = Some(Outline::default());
        let status = feed(cx, object, data, true);
        let (entries, positions) = this.get_mut().outline.take().unwrap_or_default().finish();
        let status = status?;
        cx.assign(values, entries.into())?;
        index.map(|index| cx.assign(index, positions.into())).transpose().map(|_| Some(status))
    }

    fn xml_get_error_code(cx: &mut Context, parser: &Object) -> Result<i64> {
        Ok(receiver(cx, parser)?.1.error_code().into())
    }

    fn xml_error_string(_: &mut Context, code: i64) -> Result<Option<Str>> {
        Ok(Some(usize::try_from(code).ok().and_then(|code| MESSAGES.lines().nth(code)).unwrap_or("Unknown").into()))
    }

    fn xml_get_current_line_number(cx: &mut Context, parser: &Object) -> Result<i64> {
        position(cx, parser).map(|[line, ..]| line)
    }

    fn xml_get_current_column_number(cx: &mut Context, parser: &Object) -> Result<i64> {
        position(cx, parser).map(|[_, column, _]| column)
    }

    fn xml_get_current_byte_index(cx: &mut Context, parser: &Object) -> Result<i64> {
        position(cx, parser).map(|[.., offset]| offset)
    }

    fn xml_parser_free(cx: &mut Context, parser: &Object) -> Result<bool> {
        if receiver(cx, parser)?.1.is_parsing() {
            cx.warn("Parser cannot be freed while it is parsing.").map(|()| false)
        } else {
            Ok(true)
        }
    }

    fn xml_parser_set_option(cx: &mut Context, object: &Object, option: i64, value: &Value) -> Result<bool> {
        let (this, parser) = receiver(cx, object)?;
        if !matches!(value.view(), View::Bool(_) | View::Int(_) | View::Str(_)) {
            let given = cx.call_function("get_debug_type", std::slice::from_ref(value))?.to_str(cx)?;
            cx.warn(cat!("Argument #3 ($value) must be of type string|int|bool, ", given, " given"))?;
        }
        let mut options = this.get().options;
        match option {
            CASE_FOLDING => options.folds_case = value.to_bool(),
            SKIP_WHITE => options.skips_white_space = value.to_bool(),
            PARSE_HUGE if parser.is_parsing() => {
                return Err(cx.error("Error", "Cannot change option XML_OPTION_PARSE_HUGE while parsing"));
            }
            PARSE_HUGE => options.is_huge = value.to_bool(),
            SKIP_TAG_START => {
                match value.to_int(cx)? {
                    length @ 0..=0x7FFF_FFFF => options.skipped_length = length as usize,
                    _ => return cx
                        .warn(
                            "Argument #3 ($value) must be between 0 and 2147483647 for option XML_OPTION_SKIP_TAGSTART",
                        )
                        .map(|()| false),
                }
            }
            TARGET_ENCODING => {
                options.encoding = Encoding::named(&value.to_str(cx)?)
                    .ok_or_else(|| cx.argument_error(3, "is not a supported target encoding"))?
            }
            _ => return Err(unknown_option(cx)),
        }
        this.get_mut().options = options;
        Ok(true)
    }

    fn xml_parser_get_option(cx: &mut Context, parser: &Object, option: i64) -> Result<Value> {
        let options = receiver(cx, parser)?.0.get().options;
        Ok(match option {
            CASE_FOLDING => options.folds_case.into(),
            SKIP_WHITE => options.skips_white_space.into(),
            PARSE_HUGE => options.is_huge.into(),
            SKIP_TAG_START => (options.skipped_length as i64).into(),
            TARGET_ENCODING => options.encoding.name().into(),
            _ => return Err(unknown_option(cx)),
        })
    }
}
