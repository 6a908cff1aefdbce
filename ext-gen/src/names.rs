//! Rust's names for PHP's.

use heck::{ToSnakeCase, ToUpperCamelCase};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final fn \
    for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try \
    type typeof unsafe unsized use virtual where while yield";

/// Makes a keyword usable as an identifier.
pub(crate) fn escape(name: String) -> String {
    match name.as_str() {
        // These have no raw form, or are taken by a native function's own parameters.
        "self" | "super" | "crate" | "cx" | "this" => name + "_",
        "" => "underscore".into(),
        word if KEYWORDS.split(' ').any(|keyword| keyword == word) => format!("r#{name}"),
        _ => name,
    }
}

/// The identifier for a function, method, parameter or constant.
pub(crate) fn identifier(name: &str) -> String {
    escape(name.to_snake_case())
}

/// The trait for a class's native methods.
pub(crate) fn methods_trait(class: &str) -> String {
    let is_camel_case = class.starts_with(char::is_uppercase) && !class.contains('_');
    format!("{}Methods", if is_camel_case { class.into() } else { class.to_upper_camel_case() })
}

/// A name from the syntax tree. Declaration files are UTF-8, so nothing is lost.
pub(crate) fn text(name: &[u8]) -> String {
    String::from_utf8_lossy(name).into_owned()
}

/// A name within a namespace.
pub(crate) fn qualify(namespace: Option<&[u8]>, name: &[u8]) -> String {
    namespace.map_or_else(|| text(name), |namespace| format!("{}\\{}", text(namespace), text(name)))
}
