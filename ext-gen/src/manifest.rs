//! Writes the declarations that a loadable extension carries.

use std::collections::HashSet;

use heck::ToUpperCamelCase;
use howdah_syntax::Arena;

use crate::{Declaration, Error, Kind, Package, SourceFile, read};

/// The records of the ABI's `Manifest`. Unless a file names its PHP extension, the package's name does.
pub fn manifest(files: &[SourceFile], package: &Package) -> Result<String, Error> {
    let default_name = package.name.strip_prefix("howdah-ext-").unwrap_or(&package.name);
    let (mut records, mut seen, mut extensions) = (String::new(), HashSet::new(), HashSet::new());
    let mut add = |kind: &str, name: &str, extension: &str, file: &SourceFile, line: u32, source: &str| {
        if source.contains('\0') {
            return Err(file.error(line, format!("{name} contains a NUL byte; write it as \"\\0\"")));
        }
        records += &format!("{kind}\t{name}\t{extension}\t{}\t{line}\n{source}\0", file.name());
        Ok(())
    };
    for file in files {
        let extension = file.extension_name().unwrap_or(default_name);
        if extensions.insert(extension) {
            add(if package.is_sample { "sample" } else { "extension" }, extension, extension, file, 1, "")?;
        }
        for Declaration { kind, key, source, line } in file.declarations()? {
            if !seen.insert((kind, key.clone())) {
                return Err(file.error(line, format!("{key} is declared twice")));
            }
            let kind = match kind {
                Kind::Function => "function",
                Kind::Class => "class",
                Kind::Constant => "constant",
            };
            add(kind, &key, extension, file, line, &source)?;
        }
        for service in read::module(file)?.services {
            add(
                "service",
                &format!("{} {}", service.kind, service.name),
                extension,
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
    Ok(records)
}

fn optimizer_class(function: &str) -> String {
    function.to_upper_camel_case() + "Optimizer"
}
