//! Passes a parser's events to a script's handlers.

use howdah_ext_api::loadable::*;

use super::outline::MAX_DEPTH;
use super::{Handler, Options, Receiver};
use crate::binding::{Entity, Event, Name};

impl Options {
    fn text(&self, text: Option<&[u8]>) -> Value {
        thunk::or_false(text.map(|text| self.encoding.encode(text)))
    }

    fn name(&self, Name { local, uri, .. }: Name) -> Str {
        let mut name = uri.map_or_else(|| local.to_vec(), |uri| cat!(uri, self.separator.as_slice(), local));
        if self.folds_case {
            name.make_ascii_uppercase();
        }
        self.encoding.encode(&name)
    }

    fn tag(&self, name: Name) -> Str {
        let name = self.name(name);
        if self.skipped_length == 0 { name } else { Str::new(name.get(self.skipped_length..).unwrap_or_default()) }
    }
}

fn spelling(Name { prefix, local, .. }: Name) -> Vec<u8> {
    prefix.map_or_else(|| local.to_vec(), |prefix| cat!(prefix, ":", local))
}

fn start_tag(name: Name, attributes: &[(Name, &[u8])], declarations: &[[Option<&[u8]>; 2]]) -> Vec<u8> {
    let declared = declarations.iter().map(|[prefix, uri]| {
        (prefix.map_or_else(|| cat!("xmlns"), |prefix| cat!("xmlns:", prefix)), uri.unwrap_or_default())
    });
    let pairs = declared.chain(attributes.iter().map(|&(name, value)| (spelling(name), value)));
    cat!(
        "<",
        spelling(name),
        pairs.flat_map(|(name, value)| cat!(" ", name, "=\"", value, "\"")).collect::<Vec<_>>(),
        ">"
    )
}

/// A parser at the moment of an event. A handler may change its handlers and options.
struct Dispatcher<'a> {
    cx: &'a mut Context,
    parser: Receiver<'a>,
    options: Options,
}

/// Says whether parsing is to go on.
pub fn dispatch(cx: &mut Context, parser: Receiver, event: Event) -> Result<bool> {
    let options = parser.get().options;
    let mut dispatcher = Dispatcher { cx, parser, options };
    let [base, text] = [None, Some(&b""[..])];
    match event {
        Event::Start { name, attributes, declarations } => dispatcher.start(name, &attributes, &declarations),
        Event::End(name) => dispatcher.end(name),
        Event::Text(text) => dispatcher.text(text),
        Event::Comment(text) => dispatcher.fall_back(|| cat!("<!--", text, "-->")),
        Event::Instruction { target, data } if dispatcher.has(Handler::Instruction) => {
            dispatcher.send(Handler::Instruction, [Some(target), data]).map(drop)
        }
        Event::Instruction { target, data } => {
            dispatcher.fall_back(|| cat!("<?", target, " ", data.unwrap_or_default(), "?>"))
        }
        Event::Notation { name, public_id, system_id } => {
            dispatcher.send(Handler::Notation, [name, base, system_id, public_id]).map(drop)
        }
        Event::UnparsedEntity { name, public_id, system_id, notation } => {
            dispatcher.send(Handler::UnparsedEntity, [name, base, system_id, public_id, notation]).map(drop)
        }
        Event::Reference(name, Entity::External { system_id, public_id }) => {
            let answer = dispatcher.send(Handler::ExternalEntity, [Some(name), text, system_id, public_id])?;
            return answer.map_or(Ok(true), |answer| Ok(answer.to_int(dispatcher.cx)? != 0));
        }
        Event::Reference(_, Entity::Predefined(text)) if dispatcher.wants(Handler::Text) => dispatcher.text(text),
        Event::Reference(_, Entity::Internal(text)) if !dispatcher.has(Handler::Default) => dispatcher.text(text),
        Event::Reference(name, _) => dispatcher.fall_back(|| cat!("&", name, ";")),
    }
    .map(|()| true)
}

impl Dispatcher<'_> {
    fn has(&self, handler: Handler) -> bool {
        self.parser.get().handlers[handler as usize].is_some()
    }

    /// Whether such events are for a handler or an outline, and not for the default handler.
    fn wants(&self, handler: Handler) -> bool {
        let parser = self.parser.get();
        parser.has_been_set[handler as usize] || parser.outline.is_some()
    }

    fn call(&mut self, handler: Handler, arguments: impl IntoIterator<Item = Value>) -> Result<Option<Value>> {
        let Some(callable) = self.parser.get().handlers[handler as usize].clone() else { return Ok(None) };
        let arguments: Vec<_> = std::iter::once(self.parser.object().into()).chain(arguments).collect();
        self.cx.call(&callable, &arguments).map(Some)
    }

    fn send<const N: usize>(&mut self, handler: Handler, texts: [Option<&[u8]>; N]) -> Result<Option<Value>> {
        let options = self.options;
        self.call(handler, texts.into_iter().map(|text| options.text(text)))
    }

    fn fall_back(&mut self, markup: impl FnOnce() -> Vec<u8>) -> Result {
        if self.has(Handler::Default) { self.send(Handler::Default, [Some(&markup())]).map(drop) } else { Ok(()) }
    }

    fn start(&mut self, name: Name, attributes: &[(Name, &[u8])], declarations: &[[Option<&[u8]>; 2]]) -> Result {
        declarations.iter().try_for_each(|&declaration| self.send(Handler::NamespaceStart, declaration).map(drop))?;
        if !self.wants(Handler::Start) {
            return self.fall_back(|| start_tag(name, attributes, declarations));
        }
        let (tag, mut table) = (self.options.tag(name), Array::new());
        attributes
            .iter()
            .for_each(|&(name, value)| table.set(&self.options.name(name), self.options.encoding.encode(value)));
        self.call(Handler::Start, [Value::from(&tag), Value::from(&table)])?;
        let depth = self.parser.get_mut().outline.as_mut().map(|outline| {
            outline.start(tag, table);
            outline.depth()
        });
        if depth == Some(MAX_DEPTH + 1) { self.cx.warn("Maximum depth exceeded - Results truncated") } else { Ok(()) }
    }

    fn end(&mut self, name: Name) -> Result {
        if !self.wants(Handler::End) {
            return self.fall_back(|| cat!("</", spelling(name), ">"));
        }
        self.call(Handler::End, [self.options.tag(name).into()])?;
        self.parser.get_mut().outline.iter_mut().for_each(|outline| outline.end());
        Ok(())
    }

    fn text(&mut self, text: &[u8]) -> Result {
        if !self.wants(Handler::Text) {
            return self.fall_back(|| text.to_vec());
        }
        let text = self.options.encoding.encode(text);
        self.call(Handler::Text, [Value::from(&text)])?;
        self.parser
            .get_mut()
            .outline
            .iter_mut()
            .for_each(|outline| outline.text(&text, self.options.skips_white_space));
        Ok(())
    }
}
