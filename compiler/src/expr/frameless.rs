//! The builtin calls that PHP compiles without a frame, which shows in when their arguments are read and reported.

use howdah_syntax::ast::Argument;

use crate::context::Compiler;
use crate::names::{Resolved, is_one_of};

/// Whether PHP can call a builtin with so many arguments without a frame. In a namespace it then compiles them twice.
pub(super) fn is_frameless(name: &[u8], count: usize) -> bool {
    const BY_COUNT: [&[&str]; 3] = [
        &["class_exists", "dechex", "dirname", "implode", "is_numeric", "trim"],
        &[
            "class_exists",
            "dirname",
            "implode",
            "in_array",
            "max",
            "min",
            "preg_match",
            "property_exists",
            "str_contains",
            "str_starts_with",
            "strpos",
            "strstr",
            "strtr",
            "substr",
            "trim",
        ],
        &["in_array", "preg_replace", "str_replace", "strpos", "strstr", "strtr", "substr"],
    ];
    BY_COUNT.get(count.wrapping_sub(1)).is_some_and(|names| is_one_of(name, names))
}

/// How many values a `sprintf` format takes, if it has only `%s`, `%d` and `%%`.
fn plain_placeholders(format: &[u8]) -> Option<usize> {
    let (mut bytes, mut count) = (format.iter(), 0);
    while bytes.any(|&byte| byte == b'%') {
        match bytes.next()? {
            b's' | b'd' => count += 1,
            b'%' => {}
            _ => return None,
        }
    }
    Some(count)
}

impl<'a> Compiler<'a> {
    /// Whether PHP reads the plain variables among these positional arguments after it has evaluated the others.
    pub(super) fn reads_variables_last(&self, function: &Resolved, arguments: &[Argument<'a>]) -> bool {
        let is_joined = || {
            let format = arguments.first().and_then(|format| self.folded_text(format.value));
            format.and_then(|format| plain_placeholders(&format)).is_some_and(|count| count + 1 == arguments.len())
        };
        is_frameless(function.global(), arguments.len())
            || is_one_of(&function.name, &["array_key_exists"]) && arguments.len() == 2
            || is_one_of(&function.name, &["sprintf"]) && is_joined()
    }
}
