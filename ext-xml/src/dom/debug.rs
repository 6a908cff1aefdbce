//! What `var_dump` shows of an object whose properties are all computed.

use howdah_ext_api::loadable::*;

use super::wrapper::HasNode;

/// Each class's own properties, subclasses first.
const NODE_PROPERTIES: [(&str, &str); 11] = [
    (
        "DOMDocument",
        "doctype implementation documentElement actualEncoding encoding xmlEncoding standalone xmlStandalone version \
         xmlVersion strictErrorChecking documentURI config formatOutput validateOnParse resolveExternals \
         preserveWhiteSpace recover substituteEntities firstElementChild lastElementChild childElementCount",
    ),
    ("DOMDocumentFragment", "firstElementChild lastElementChild childElementCount"),
    (
        "DOMElement",
        "tagName className id schemaTypeInfo firstElementChild lastElementChild childElementCount \
         previousElementSibling nextElementSibling",
    ),
    ("DOMAttr", "name specified value ownerElement schemaTypeInfo"),
    ("DOMText", "wholeText"),
    ("DOMCharacterData", "data length previousElementSibling nextElementSibling"),
    ("DOMProcessingInstruction", "target data"),
    ("DOMDocumentType", "name entities notations publicId systemId internalSubset"),
    ("DOMNotation", "publicId systemId"),
    ("DOMEntity", "publicId systemId notationName actualEncoding encoding version"),
    (
        "DOMNode",
        "nodeName nodeValue nodeType parentNode parentElement childNodes firstChild lastChild previousSibling \
         nextSibling attributes isConnected ownerDocument namespaceURI prefix localName baseURI textContent",
    ),
];

/// The stored properties, then the named ones.
pub fn describe(cx: &mut Context, object: &Object, names: &str) -> Result<Value> {
    let mut shown = Value::from(object).to_array(cx)?;
    for name in names.split_whitespace() {
        let value = cx.get_property(object, name.as_bytes(), None)?;
        shown.set(name, if value.as_object().is_some() { "(object value omitted)".into() } else { value });
    }
    Ok(shown.into())
}

/// While it is set, reading a deprecated property is no cause for a notice.
#[derive(Default)]
pub struct IsDescribing(pub bool);

pub fn describe_node(cx: &mut Context, object: &Object) -> Result<Value> {
    let Some(node) = object.held() else { return describe(cx, object, "") };
    let lists = NODE_PROPERTIES.iter().filter(|(class, _)| cx.is_instance(object, class)).map(|(_, names)| *names);
    let mut names = lists.collect::<Vec<_>>().join(" ");
    if node.document().is_placeholder() {
        names = names.replace("ownerDocument", "");
    }
    cx.request_state::<IsDescribing>().0 = true;
    let shown = describe(cx, object, &names);
    cx.request_state::<IsDescribing>().0 = false;
    shown
}

/// Gives notice that a deprecated property is being read.
pub fn deprecate_property(cx: &mut Context, property: &str) -> Result {
    if cx.request_state::<IsDescribing>().0 {
        return Ok(());
    }
    cx.raise(Level::DEPRECATED, &cat!("Property ", property, " is deprecated"))
}
