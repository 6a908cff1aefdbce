//! Choosing a locale. Only the C locales exist, which differ in nothing that a script can see but their names.

use howdah_ext_api::linked::{Array, Context, Result, Str, Value, View, cat};

howdah_ext_api::declarations!("locale");

/// The C library's categories, by number.
const CATEGORIES: [&str; 13] = [
    "CTYPE",
    "NUMERIC",
    "TIME",
    "COLLATE",
    "MONETARY",
    "MESSAGES",
    "ALL",
    "PAPER",
    "NAME",
    "ADDRESS",
    "TELEPHONE",
    "MEASUREMENT",
    "IDENTIFICATION",
];
const ALL: usize = 6;
const MAX_NAME_LEN: usize = 254;

/// The name of each category's locale.
struct Locales([&'static str; CATEGORIES.len()]);

impl Default for Locales {
    fn default() -> Self {
        Self(std::array::from_fn(|category| if CATEGORIES[category] == "CTYPE" { "C.UTF-8" } else { "C" }))
    }
}

impl Locales {
    fn set(&mut self, category: usize, name: &[u8]) -> Option<()> {
        if category == ALL && name.contains(&b'=') {
            let mut parts = name.split(|&byte| byte == b';');
            return parts.try_for_each(|part| {
                let (label, name) = str::from_utf8(part).ok()?.strip_prefix("LC_")?.split_once('=')?;
                self.0[CATEGORIES.iter().position(|known| *known == label)?] = known_name(name.as_bytes())?;
                Some(())
            });
        }
        let categories = if category == ALL { 0..=CATEGORIES.len() - 1 } else { category..=category };
        self.0.get_mut(categories)?.fill(known_name(name)?);
        Some(())
    }

    fn get(&self, category: usize) -> Option<Str> {
        let each = || (0..CATEGORIES.len()).filter(|&category| category != ALL);
        if category != ALL || each().all(|category| self.0[category] == self.0[0]) {
            return self.0.get(if category == ALL { 0 } else { category }).map(|&name| name.into());
        }
        let parts: Vec<_> = each().map(|category| cat!("LC_", CATEGORIES[category], "=", self.0[category])).collect();
        Some(Str::new(&parts.join(&b';')))
    }
}

fn known_name(name: &[u8]) -> Option<&'static str> {
    let spelled = ["C", "C.UTF-8", "C.utf8"].into_iter().find(|known| known.as_bytes() == name);
    spelled.or(matches!(name, b"" | b"POSIX").then_some("C"))
}

impl Functions for Natives {
    fn setlocale(cx: &mut Context, category: i64, first: &Value, rest: &[Value]) -> Result<Option<Str>> {
        let arguments = || std::iter::once(first).chain(rest);
        for (argument, position) in arguments().zip(2..) {
            let is_refused = match argument.view() {
                View::Object(object) => !cx.is_instance(object, "Stringable"),
                view => matches!(view, View::Resource(_)),
            };
            if is_refused {
                return Err(cx.argument_type_error(position, "array|string|null", argument));
            }
        }
        let names = arguments().flat_map(|names| names.as_array().map_or(std::slice::from_ref(names), Array::slots));
        for name in names.filter(|name| !name.is_undef()) {
            let name = name.to_str(cx)?;
            if name.len() > MAX_NAME_LEN {
                cx.warn("Specified locale name is too long")?;
            }
            let locales = cx.request_state::<Locales>();
            if *name == *b"0" || locales.set(category as usize, &name).is_some() {
                return Ok(locales.get(category as usize));
            }
        }
        Ok(None)
    }
}
