//! The ABI changes only by growing. `abi.txt` records it, one line for each type and each field.

use std::collections::BTreeMap;

use abi_stable::StableAbi;
use abi_stable::type_layout::{TLData, TLField, TypeLayout};
use howdah_ext_api::abi::{HostTableRef, Manifest, Root, Version};

/// Finds the types that the tables mention.
#[derive(Default)]
struct Survey {
    /// The lines for each of this crate's types.
    types: BTreeMap<&'static str, Vec<String>>,
}

impl Survey {
    /// A type's name, with those of the types that it is made from.
    fn name(&mut self, layout: &'static TypeLayout) -> String {
        if layout.package() == env!("CARGO_PKG_NAME") {
            self.record(layout);
            return layout.name().into();
        }
        let fields = layout.get_fields().into_iter().flatten().chain(layout.phantom_fields());
        let parameters: Vec<_> =
            fields.map(|field| self.name_of_part(layout, field)).filter(|name| !name.is_empty()).collect();
        if parameters.is_empty() {
            layout.name().into()
        } else {
            format!("{}<{}>", layout.name(), parameters.join(", "))
        }
    }

    /// Of another crate's containers, only the elements matter here.
    fn name_of_part(&mut self, container: &'static TypeLayout, field: TLField) -> String {
        match (container.name(), field.name()) {
            ("RStr", _) | (_, "length" | "capacity" | "vtable" | "_marker") => String::new(),
            _ => self.name(field.layout()),
        }
    }

    fn record(&mut self, layout: &'static TypeLayout) {
        if self.types.contains_key(layout.name()) {
            return;
        }
        self.types.insert(layout.name(), Vec::new());
        let mut lines = vec![match layout.data() {
            TLData::PrefixType(table) => format!("may grow after {} fields", table.first_suffix_field),
            TLData::Enum(variants) => format!("{} bytes, one of {}", layout.size(), variants.variant_names),
            _ => {
                format!("{} bytes, field count {}", layout.size(), layout.get_fields().map_or(0, |fields| fields.len()))
            }
        }];
        for (index, field) in layout.get_fields().into_iter().flatten().enumerate() {
            lines.push(format!("{index} {}: {}", field.name(), self.field_type(field)));
        }
        self.types.insert(layout.name(), lines);
    }

    fn field_type(&mut self, field: TLField) -> String {
        let Some(function) = field.function_range().get(0).filter(|_| field.is_function()) else {
            return self.name(field.layout());
        };
        let parameters: Vec<_> = function.param_type_layouts.iter().map(|layout| self.name(layout())).collect();
        let result = function.return_type_layout().map(|layout| format!(" -> {}", self.name(layout())));
        format!("fn({}){}", parameters.join(", "), result.unwrap_or_default())
    }
}

fn current_lines() -> Vec<String> {
    let mut survey = Survey::default();
    survey.name(HostTableRef::LAYOUT);
    let types = survey.types.iter().flat_map(|(name, lines)| lines.iter().map(move |line| format!("{name}: {line}")));
    let frozen =
        [format!("Root: {} bytes", size_of::<Root>()), format!("Manifest: {} bytes", size_of::<Manifest<()>>())];
    frozen.into_iter().chain(types).collect()
}

#[test]
fn the_abi_only_grows() {
    let (version, recorded) = include_str!("abi.txt").split_once('\n').unwrap();
    let current = current_lines();
    let lost: Vec<_> = recorded.lines().filter(|&line| !current.iter().any(|now| now == line)).collect();
    assert!(lost.is_empty(), "built extensions rely on these, which have changed or gone: {lost:#?}");
    let added: Vec<_> = current.iter().filter(|&line| !recorded.lines().any(|old| old == line)).cloned().collect();
    assert!(added.is_empty(), "raise the minor version, and add these to abi.txt:\n{}\n", added.join("\n"));
    assert_eq!(version, format!("Version {}", Version::CURRENT));
}
