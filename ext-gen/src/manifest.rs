//! Writes the declarations that a loadable extension carries.

use std::collections::HashSet;

use crate::{Declaration, Error, Kind, SourceFile};

/// The records of the ABI's `Manifest`. Unless a file names its PHP extension, the package's name does.
pub fn manifest(files: &[SourceFile], package: &str) -> Result<String, Error> {
    let default_name = package.strip_prefix("howdah-ext-").unwrap_or(package);
    let (mut records, mut seen) = (String::new(), HashSet::new());
    for file in files {
        let extension = file.extension_name().unwrap_or(default_name);
        for Declaration { kind, key, source, line } in file.declarations()? {
            if !seen.insert((kind, key.clone())) {
                return Err(file.error(line, format!("{key} is declared twice")));
            }
            if source.contains('\0') {
                return Err(file.error(line, format!("{key} contains a NUL byte; write it as \"\\0\"")));
            }
            let kind = match kind {
                Kind::Function => "function",
                Kind::Class => "class",
                Kind::Constant => "constant",
            };
            records += &format!("{kind}\t{key}\t{extension}\t{}\t{line}\n{source}\0", file.name());
        }
    }
    Ok(records)
}
