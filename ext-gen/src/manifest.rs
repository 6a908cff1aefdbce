//! Writes the declarations that a loadable extension carries.

use std::collections::{BTreeSet, HashSet};

use heck::ToUpperCamelCase;
use howdah_syntax::Arena;

use crate::{Declaration, Error, Kind, Package, SourceFile, read};

const KINDS: [(Kind, &str); 3] = [(Kind::Function, "function"), (Kind::Class, "class"), (Kind::Constant, "constant")];

/// The records that the ABI's `Manifest` describes, in its two sections.
#[derive(Debug, Default)]
pub struct Records {
    pub manifest: String,
    pub declarations: String,
}

/// Writes an extension's records. Unless a file names its PHP extension, the package's name does.
pub fn manifest(files: &[SourceFile], package: &Package) -> Result<Records, Error> {
    let default_name = package.name.strip_prefix("howdah-ext-").unwrap_or(&package.name);
    let (mut records, mut seen, mut extensions) = (Records::default(), HashSet::new(), HashSet::new());
    let mut add = |kind: &str, name: &str, extension: &str, file: &SourceFile, line: u32, source: &str| {
        if source.contains('\0') {
            return Err(file.error(line, format!("{name} contains a NUL byte; write it as \"\\0\"")));
        }
        let is_declaration = KINDS.iter().any(|&(_, word)| word == kind);
        *(if is_declaration { &mut records.declarations } else { &mut records.manifest }) +=
            &format!("{kind}\t{name}\t{extension}\t{}\t{line}\n{source}\0", file.name());
        Ok(())
    };
    for file in files {
        let (extension_at, declarations) =
            (|line| file.extension_at(line).unwrap_or(default_name), file.declarations()?);
        for extension in declarations.iter().map(|declaration| declaration.line).chain([u32::MAX]).map(extension_at) {
            if extensions.insert(extension) {
                add(if package.is_sample { "sample" } else { "extension" }, extension, extension, file, 1, "")?;
            }
        }
        for Declaration { kind, key, source, line } in declarations {
            if !seen.insert((kind, key.clone())) {
                return Err(file.error(line, format!("{key} is declared twice")));
            }
            add(KINDS[kind as usize].1, &key, extension_at(line), file, line, &source)?;
        }
        for service in read::module(file)?.services {
            add(
                "service",
                &format!("{} {}", service.kind, service.name),
                extension_at(service.line),
                file,
                service.line,
                &service.class,
            )?;
        }
    }
    for file in &package.optimizers {
        file.parse(&Arena::new())?;
        let mut functions = seen.iter().filter(|(kind, _)| *kind == Kind::Function).map(|(_, name)| name);
        let function = functions.find(|name| optimizer_class(name).eq_ignore_ascii_case(&file.base_name()));
        let problem =
            "an optimizer is named for a function of the extension, as `FooBarOptimizer.php` is for `foo_bar`";
        add("optimizer", function.ok_or_else(|| file.error(1, problem))?, default_name, file, 1, &file.text)?;
    }
    for (kind, word) in KINDS {
        let names = seen.iter().filter(|(of, _)| *of == kind);
        let sums: BTreeSet<_> = names.map(|(_, name)| format!("{:08x}", crc32fast::hash(name.as_bytes()))).collect();
        records.manifest += &format!("names\t{word}\t\t\t1\n{}\0", String::from_iter(sums));
    }
    Ok(records)
}

fn optimizer_class(function: &str) -> String {
    function.to_upper_camel_case() + "Optimizer"
}
