//! Compiles each declaration of the standard library to a unit of its own, and indexes them.

use std::collections::BTreeMap;
use std::error::Error;
use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use howdah_bytecode::Unit;
use howdah_compiler::{Options, SourceKind};
use howdah_ext_gen::{Declaration, Kind, SourceFile};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The order in which PHP lists its classes.
const CLASS_ORDER: &str = include_str!("class-order.txt");

fn main() {
    if let Err(error) = build() {
        println!("cargo::error={error}");
    }
}

fn build() -> Result {
    println!("cargo::rerun-if-changed=Cargo.toml");
    let mut bundle = Bundle::default();
    for (package, folder) in library_crates() {
        bundle.add_crate(&package, &folder)?;
    }
    bundle.write(Path::new(&env::var("OUT_DIR")?))
}

/// The name and source folder of each `howdah-stdlib-*` dependency, which its build script has told Cargo.
fn library_crates() -> BTreeMap<String, PathBuf> {
    let library = |(variable, folder): (OsString, OsString)| {
        let area = variable.to_str()?.strip_prefix("DEP_HOWDAH_STDLIB_")?.strip_suffix("_SOURCES")?;
        Some((format!("howdah_stdlib_{}", area.to_lowercase()), folder.into()))
    };
    env::vars_os().filter_map(library).collect()
}

/// They are for the library's readers: PHP's builtins show none to Reflection.
fn remove_doc_comments(unit: &mut Unit) {
    unit.functions.iter_mut().for_each(|function| function.annotations.doc_comment = None);
    for class in &mut unit.classes {
        class.constants.iter_mut().for_each(|constant| constant.annotations.doc_comment = None);
        class.properties.iter_mut().for_each(|property| property.annotations.doc_comment = None);
    }
}

struct Compiled {
    unit: Vec<u8>,
    /// An index into [`Bundle::crates`].
    natives: usize,
    /// An index into [`Bundle::extensions`].
    extension: usize,
    /// Its place in lists: that in [`CLASS_ORDER`], or after those, that in the sources.
    rank: usize,
}

#[derive(Default)]
struct Bundle {
    declarations: BTreeMap<(Kind, String), Compiled>,
    crates: Vec<String>,
    extensions: Vec<String>,
}

impl Bundle {
    fn add_crate(&mut self, package: &str, sources: &Path) -> Result {
        println!("cargo::rerun-if-changed={}", sources.display());
        for file in SourceFile::find_all(sources)? {
            for declaration in file.declarations()? {
                let extension = self.extension_index(file.extension_at(declaration.line).unwrap_or("standard"));
                if let Err(error) = self.add(&file, declaration, extension) {
                    println!("cargo::error={error}");
                }
            }
        }
        self.crates.push(package.into());
        Ok(())
    }

    fn extension_index(&mut self, name: &str) -> usize {
        self.extensions.iter().position(|known| known == name).unwrap_or_else(|| {
            self.extensions.push(name.into());
            self.extensions.len() - 1
        })
    }

    fn add(
        &mut self,
        file: &SourceFile,
        Declaration { kind, key, source, line }: Declaration,
        extension: usize,
    ) -> Result {
        let options = Options { kind: SourceKind::Builtin, ..Options::default() };
        let mut unit = howdah_compiler::compile(source.as_bytes(), &options)
            .map_err(|error| file.error(line + error.line - 1, String::from_utf8_lossy(&error.message)))?;
        remove_doc_comments(&mut unit);
        let listed = CLASS_ORDER.split_whitespace();
        let rank = (listed.clone().position(|name| kind == Kind::Class && name.eq_ignore_ascii_case(&key)))
            .unwrap_or_else(|| listed.count() + self.declarations.len());
        let compiled = Compiled { unit: unit.encode(), natives: self.crates.len(), extension, rank };
        match self.declarations.insert((kind, key.clone()), compiled) {
            Some(_) => Err(file.error(line, format!("{key} is declared elsewhere in the standard library")).into()),
            None => Ok(()),
        }
    }

    fn write(&self, folder: &Path) -> Result {
        let (mut names, mut units, mut index) = (String::new(), Vec::new(), String::new());
        for (table, kind) in [("FUNCTIONS", Kind::Function), ("CLASSES", Kind::Class), ("CONSTANTS", Kind::Constant)] {
            writeln!(index, "static {table}: &[Entry] = &[")?;
            for ((_, name), Compiled { unit, natives, extension, rank }) in
                self.declarations.iter().filter(|((of, _), _)| *of == kind)
            {
                let name_span = format!("Span({}, {})", names.len(), name.len());
                let unit_span = format!("Span({}, {})", units.len(), unit.len());
                writeln!(
                    index,
                    "Entry {{ name: {name_span}, unit: {unit_span}, natives: {natives}, extension: {extension}, \
                     rank: {rank} }},"
                )?;
                names += name;
                units.extend_from_slice(unit);
            }
            writeln!(index, "];")?;
        }
        let natives: Vec<_> = self.crates.iter().map(|name| format!("&{name}::EXTENSION")).collect();
        writeln!(index, "static NATIVES: &[&Extension] = &[{}];", natives.join(", "))?;
        writeln!(index, "static EXTENSION_NAMES: &[&str] = &{:?};", self.extensions)?;
        fs::write(folder.join("names"), names)?;
        fs::write(folder.join("units"), units)?;
        Ok(fs::write(folder.join("index.rs"), index)?)
    }
}
