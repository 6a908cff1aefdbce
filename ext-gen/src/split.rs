//! Cuts a declaration file into sources that declare one name each, so that a host can load only what a script uses.

use howdah_syntax::Arena;
use howdah_syntax::ast::{Block, Import, ImportKind, Stmt, StmtKind};

use crate::names::{qualify, text};
use crate::{Error, SourceFile};

/// The three name spaces of PHP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Function,
    Class,
    Constant,
}

/// One function, class or constant.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub kind: Kind,
    /// The name as hosts look it up: in lower case, except for the last part of a constant's.
    pub key: String,
    /// A whole PHP source, with the declaration's namespace and imports. The declaration starts on its first line.
    pub source: String,
    /// Where the declaration starts in its file.
    pub line: u32,
}

impl SourceFile {
    /// The file's declarations, in order.
    pub fn declarations(&self) -> Result<Vec<Declaration>, Error> {
        let arena = Arena::new();
        let mut splitter = Splitter { file: self, directives: String::new(), declarations: Vec::new() };
        splitter.split(self.parse(&arena)?.statements, Scope::default())?;
        Ok(splitter.declarations)
    }

    /// The PHP extension that a line belongs to: the one that the last comment such as `// extension: ctype` has named.
    pub fn extension_at(&self, line: u32) -> Option<&str> {
        let code = self.text.strip_prefix("<?php")?.lines().take(line as usize);
        code.filter_map(|line| line.trim_start().strip_prefix("// extension:")).last().map(str::trim)
    }
}

/// What gives names their meaning at some point in a file.
#[derive(Default)]
struct Scope<'a> {
    namespace: Option<&'a [u8]>,
    /// The `namespace` and `use` statements, on one line.
    statements: String,
}

impl<'a> Scope<'a> {
    fn new(namespace: Option<&'a [u8]>) -> Self {
        Self { namespace, statements: namespace.map(|name| format!("namespace {}; ", text(name))).unwrap_or_default() }
    }

    fn import(&mut self, import: &Import<'_>) {
        let kind = match import.kind {
            ImportKind::Class => "",
            ImportKind::Function => "function ",
            ImportKind::Constant => "const ",
        };
        let alias = import.alias.map(|alias| format!(" as {}", text(alias))).unwrap_or_default();
        self.statements += &format!("use {kind}{}{alias}; ", text(import.name));
    }
}

struct Splitter<'a> {
    file: &'a SourceFile,
    /// The `declare` statements.
    directives: String,
    declarations: Vec<Declaration>,
}

impl Splitter<'_> {
    fn split<'a>(&mut self, statements: Block<'a>, mut scope: Scope<'a>) -> Result<(), Error> {
        let source = self.file.text.as_bytes();
        for &Stmt { kind, span, line } in statements {
            let code = text(span.text(source));
            match kind {
                StmtKind::Empty => {}
                StmtKind::Declare { body: None, .. } => self.directives += &code,
                StmtKind::Namespace { name, body: None } => scope = Scope::new(name),
                StmtKind::Namespace { name, body: Some(body) } => self.split(body, Scope::new(name))?,
                StmtKind::Use(imports) => imports.iter().for_each(|import| scope.import(import)),
                StmtKind::Function(function) => self.add(&scope, Kind::Function, function.name, &code, line),
                StmtKind::Class(class) => self.add(&scope, Kind::Class, class.name, &code, line),
                // Only a constant that stands alone can have attributes.
                StmtKind::Const { constants: [only], .. } => self.add(&scope, Kind::Constant, only.name, &code, line),
                StmtKind::Const { constants, .. } => {
                    for constant in constants {
                        let code =
                            format!("const {} = {};", text(constant.name), text(constant.value.span.text(source)));
                        self.add(&scope, Kind::Constant, constant.name, &code, constant.line);
                    }
                }
                _ => return Err(self.file.error(line, "only declarations may stand in this file")),
            }
        }
        Ok(())
    }

    fn add(&mut self, scope: &Scope<'_>, kind: Kind, name: &[u8], code: &str, line: u32) {
        let mut key = qualify(scope.namespace, name);
        let folded = if kind == Kind::Constant { key.len() - name.len() } else { key.len() };
        key[..folded].make_ascii_lowercase();
        let source = format!("<?php {}{}{code}", self.directives, scope.statements);
        self.declarations.push(Declaration { kind, key, source, line });
    }
}
