//! Prints syntax as PHP does, for the message of a failed `assert` and for defaults in Reflection.

mod declarations;
mod expressions;
mod statements;

use howdah_syntax::ast::{Argument, Expr, Name, NameKind};

use crate::context::Compiler;

struct Printer<'c, 'a> {
    /// Present where names are printed resolved, rather than as written.
    resolver: Option<&'c Compiler<'a>>,
    text: Vec<u8>,
    depth: usize,
}

/// What a failed `assert` says of its argument.
pub(crate) fn assertion(argument: &Argument) -> Vec<u8> {
    let mut printer = Printer { resolver: None, text: Vec::new(), depth: 0 };
    printer.put("assert(").argument(argument).put(")");
    printer.text
}

/// A constant expression, with a NUL byte for the file's path. Its names are resolved, except in the declaration of a builtin.
pub(crate) fn constant_expression<'a>(compiler: &Compiler<'a>, expr: &Expr<'a>) -> Vec<u8> {
    let mut printer = Printer { resolver: (!compiler.is_builtin()).then_some(compiler), text: Vec::new(), depth: 0 };
    printer.expr(expr, 0);
    printer.text
}

impl Printer<'_, '_> {
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.text.extend_from_slice(text.as_ref());
        self
    }

    fn put_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.put(text) } else { self }
    }

    fn indent(&mut self) -> &mut Self {
        /// Deeper code is indented no further, which keeps the text linear in the source.
        const MAX_DEPTH: usize = 64;
        self.text.resize(self.text.len() + 4 * self.depth.min(MAX_DEPTH), b' ');
        self
    }

    /// Prints what `print` does, one level deeper.
    fn indented(&mut self, print: impl FnOnce(&mut Self)) -> &mut Self {
        self.depth += 1;
        howdah_syntax::with_stack(|| print(self));
        self.depth -= 1;
        self
    }

    fn join<T>(
        &mut self,
        items: &[T],
        separator: &str,
        mut print: impl for<'p> FnMut(&'p mut Self, &T) -> &'p mut Self,
    ) -> &mut Self {
        for (index, item) in items.iter().enumerate() {
            print(self.put_if(index > 0, separator), item);
        }
        self
    }

    fn name(&mut self, name: &Name) -> &mut Self {
        let anchor = match name.kind {
            NameKind::FullyQualified => "\\",
            NameKind::Relative => "namespace\\",
            NameKind::Unqualified | NameKind::Qualified => "",
        };
        self.put(anchor).put(name.text)
    }
}
