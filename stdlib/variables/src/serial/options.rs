//! The options of `unserialize`, which calls nested in it inherit.

use std::rc::Rc;

use foldhash::HashSet;
use howdah_ext_api::linked::*;

#[derive(Clone, Default)]
pub(super) struct Options {
    /// In lower case. `None` allows any.
    allowed_classes: Option<Rc<HashSet<Str>>>,
    /// Zero is no limit.
    pub(super) max_depth: i64,
    /// The depth reached since that limit was set.
    pub(super) depth: i64,
}

impl Options {
    pub(super) fn from_settings(cx: &Context) -> Self {
        let max_depth = cx.setting("unserialize_max_depth").map_or(4096, |depth| Value::from(depth).to_int_silently());
        Self { max_depth, ..Self::default() }
    }

    /// These options, overridden by a script's.
    pub(super) fn with(mut self, cx: &mut Context, options: &Array) -> Result<Self> {
        if let Some(classes) = options.get("allowed_classes") {
            self.allowed_classes = match classes.unref().view() {
                View::Bool(is_any_allowed) => (!is_any_allowed).then(Rc::default),
                View::Array(names) => {
                    Some(Rc::new(names.values().map(|name| class_key(cx, name)).collect::<Result<_>>()?))
                }
                _ => return Err(type_error(cx, "allowed_classes", "of type array|bool", classes)),
            };
        }
        if let Some(depth) = options.get("max_depth") {
            self.max_depth = depth.unref().as_int().ok_or_else(|| type_error(cx, "max_depth", "of type int", depth))?;
            self.depth = 0;
            if self.max_depth < 0 {
                return Err(
                    cx.error("ValueError", "unserialize(): Option \"max_depth\" must be greater than or equal to 0")
                );
            }
        }
        Ok(self)
    }

    pub(super) fn allows(&self, class: &[u8]) -> bool {
        self.allowed_classes.as_ref().is_none_or(|allowed| allowed.contains(&Str::new(class).to_lower()))
    }
}

pub(super) fn is_class_name(name: &[u8]) -> bool {
    name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\\' | 0x80..))
}

fn class_key(cx: &mut Context, name: &Value) -> Result<Str> {
    if !matches!(name.unref().tag(), Tag::Str | Tag::Object) {
        return Err(type_error(cx, "allowed_classes", "an array of class names", name));
    }
    let name = name.to_str(cx)?;
    if !is_class_name(&name) {
        let problem = "unserialize(): Option \"allowed_classes\" must be an array of class names, \"";
        return Err(cx.error("ValueError", cat!(problem, name, "\" given")));
    }
    Ok(name.to_lower())
}

fn type_error(cx: &mut Context, option: &str, expected: &str, given: &Value) -> Throw {
    cx.error(
        "TypeError",
        cat!("unserialize(): Option \"", option, "\" must be ", expected, ", ", given.describe(), " given"),
    )
}
