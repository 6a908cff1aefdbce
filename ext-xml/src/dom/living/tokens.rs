//! `Dom\TokenList`, a view of an element's `class` attribute.

use std::collections::HashSet;

use howdah_ext_api::loadable::*;

use super::naming::{Name, plain_attribute};
use crate::binding::{Flavor, Node};
use crate::dom::debug;
use crate::dom::error::Fault;

howdah_ext_api::declarations!("dom/living/tokens");

/// The state of a `Dom\TokenList`: its element.
#[derive(Default)]
pub struct Classes(Option<Node>);

impl NativeState for Classes {}

type Receiver<'a> = This<'a, Classes>;

pub fn split(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// Whether two classes or IDs are the same to an element. In an HTML document without a type, case does not matter.
pub fn is_same_name(element: &Node, own: &[u8], wanted: &[u8]) -> bool {
    own == wanted
        || own.eq_ignore_ascii_case(wanted) && element.flavor() == Flavor::Html && element.document().dtd().is_none()
}

pub fn has_class(element: &Node, name: &[u8]) -> bool {
    plain_attribute(element, b"class")
        .is_some_and(|classes| split(&classes).any(|own| is_same_name(element, own, name)))
}

pub fn list_of(cx: &mut Context, element: Node) -> Result<Object> {
    let list = cx.instantiate("Dom\\TokenList")?;
    list.state().map(|state| state.replace(Classes(Some(element))));
    Ok(list)
}

fn text_of(this: Receiver) -> Option<Str> {
    plain_attribute(this.get().0.as_ref()?, b"class")
}

fn distinct<'a>(tokens: impl IntoIterator<Item = &'a [u8]>) -> Vec<&'a [u8]> {
    let mut seen = HashSet::new();
    tokens.into_iter().filter(|token| seen.insert(*token)).collect()
}

fn with_tokens<T>(this: Receiver, read: impl FnOnce(Vec<&[u8]>) -> T) -> T {
    read(distinct(split(&text_of(this).unwrap_or_default())))
}

/// Stores a new set. An empty one adds no attribute.
fn store<'a>(this: Receiver, tokens: impl IntoIterator<Item = &'a [u8]>) {
    let text = distinct(tokens).join(&b' ');
    if let Some(element) = this.get().0.as_ref().filter(|_| !text.is_empty() || text_of(this).is_some()) {
        Name::new(None, None, b"class").store(element, &text);
    }
}

fn check(cx: &mut Context, position: usize, token: &[u8]) -> Result {
    crate::libxml::require_c_string(cx, position, token)?;
    if token.is_empty() {
        return Err(Fault::Syntax.explain(cx, "The empty string is not a valid token"));
    }
    if token.iter().any(u8::is_ascii_whitespace) {
        return Err(Fault::InvalidCharacter.explain(cx, "The token must not contain any ASCII whitespace"));
    }
    Ok(())
}

fn checked<'a>(cx: &mut Context, arguments: &'a [Value]) -> Result<Vec<&'a [u8]>> {
    let tokens = arguments.iter().filter_map(Value::as_str).zip(1..);
    tokens.map(|(token, position)| check(cx, position, token).map(|()| token.as_bytes())).collect()
}

impl TokenListMethods for Natives {
    fn get_length(_: &mut Context, this: Receiver) -> Result<i64> {
        Ok(with_tokens(this, |tokens| tokens.len() as i64))
    }

    fn count(cx: &mut Context, this: Receiver) -> Result<i64> {
        Self::get_length(cx, this)
    }

    fn get_value(_: &mut Context, this: Receiver) -> Result<Str> {
        Ok(text_of(this).unwrap_or_default())
    }

    fn set_value(_: &mut Context, this: Receiver, value: &Str) -> Result {
        this.get().0.iter().for_each(|element| Name::new(None, None, b"class").store(element, value));
        Ok(())
    }

    fn item(_: &mut Context, this: Receiver, index: i64) -> Result<Option<Str>> {
        Ok(with_tokens(this, |tokens| tokens.get(index as usize).map(|token| Str::new(token))))
    }

    fn contains(_: &mut Context, this: Receiver, token: &Str) -> Result<bool> {
        Ok(with_tokens(this, |tokens| tokens.contains(&token.as_bytes())))
    }

    fn add(cx: &mut Context, this: Receiver, tokens: &[Value]) -> Result {
        let (added, text) = (checked(cx, tokens)?, text_of(this).unwrap_or_default());
        store(this, split(&text).chain(added));
        Ok(())
    }

    fn remove(cx: &mut Context, this: Receiver, tokens: &[Value]) -> Result {
        let (removed, text) = (checked(cx, tokens)?, text_of(this).unwrap_or_default());
        store(this, split(&text).filter(|token| !removed.contains(token)));
        Ok(())
    }

    fn toggle(cx: &mut Context, this: Receiver, token: &Str, force: Option<bool>) -> Result<bool> {
        check(cx, 1, token)?;
        let is_present = Self::contains(cx, this, token)?;
        match (is_present, force.unwrap_or(!is_present)) {
            (false, true) => Self::add(cx, this, &[token.into()]).map(|()| true),
            (true, false) => Self::remove(cx, this, &[token.into()]).map(|()| false),
            _ => Ok(is_present),
        }
    }

    fn replace(cx: &mut Context, this: Receiver, token: &Str, new: &Str) -> Result<bool> {
        check(cx, 1, token)?;
        check(cx, 2, new)?;
        let (is_present, text) = (Self::contains(cx, this, token)?, text_of(this).unwrap_or_default());
        if is_present {
            store(this, split(&text).map(|own| if own == token.as_bytes() { new.as_bytes() } else { own }));
        }
        Ok(is_present)
    }

    fn supports(cx: &mut Context, _: Receiver, _: &Str) -> Result<bool> {
        Err(cx.error("TypeError", "Attribute \"class\" does not define any supported tokens"))
    }

    fn debug_info(cx: &mut Context, this: Receiver) -> Result<Value> {
        debug::describe(cx, this.object(), "length value")
    }

    fn offset_get(cx: &mut Context, this: Receiver, offset: &Value) -> Result<Value> {
        let index = offset.to_int(cx)?;
        Self::item(cx, this, index).map(Value::from)
    }

    fn offset_exists(cx: &mut Context, this: Receiver, offset: &Value) -> Result<bool> {
        Ok(!Self::offset_get(cx, this, offset)?.is_null())
    }

    fn offset_set(cx: &mut Context, this: Receiver, offset: &Value, _: &Value) -> Result {
        Self::offset_unset(cx, this, offset)
    }

    fn offset_unset(cx: &mut Context, _: Receiver, _: &Value) -> Result {
        Err(cx.error("Error", "Cannot use object of type Dom\\TokenList as array"))
    }
}
