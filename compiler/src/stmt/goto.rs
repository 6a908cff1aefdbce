//! `goto` and its labels.

use foldhash::HashMap;
use howdah_syntax::ast::{Block, Span, Stmt, StmtKind};
use howdah_syntax::with_stack;

use crate::assembler::{Assembler, Label};
use crate::context::Compiler;
use crate::error::Result;

/// A label in the source.
#[derive(Clone, Copy)]
pub(crate) struct GotoLabel {
    label: Label,
    span: Span,
    barriers: Barriers,
}

/// The innermost statements around a label that cannot be jumped into.
#[derive(Clone, Copy, Default)]
struct Barriers {
    loop_or_switch: Option<Span>,
    finally: Option<Span>,
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// From the first statement of `block` to the last.
pub(super) fn span_of(block: Block) -> Span {
    Span { start: block.first().map_or(0, |first| first.span.start), end: block.last().map_or(0, |last| last.span.end) }
}

struct Search<'a, 'c> {
    code: &'c mut Assembler,
    found: HashMap<&'a [u8], GotoLabel>,
}

impl<'a> Search<'a, '_> {
    fn block(&mut self, block: Block<'a>, barriers: Barriers) {
        with_stack(|| block.iter().for_each(|statement| self.statement(statement, barriers)));
    }

    fn statement(&mut self, statement: &Stmt<'a>, barriers: Barriers) {
        let in_loop = Barriers { loop_or_switch: Some(statement.span), ..barriers };
        match statement.kind {
            StmtKind::Label(name) => {
                let label = GotoLabel { label: self.code.label(), span: statement.span, barriers };
                self.found.entry(name).or_insert(label);
            }
            StmtKind::Block(body)
            | StmtKind::Declare { body: Some(body), .. }
            | StmtKind::Namespace { body: Some(body), .. } => {
                self.block(body, barriers);
            }
            StmtKind::If { branches, otherwise } => {
                branches.iter().map(|branch| branch.body).chain(otherwise).for_each(|body| self.block(body, barriers));
            }
            StmtKind::While { body, .. } | StmtKind::DoWhile { body, .. } => self.block(body, in_loop),
            StmtKind::For(header) => self.block(header.body, in_loop),
            StmtKind::Foreach(header) => self.block(header.body, in_loop),
            StmtKind::Switch { cases, .. } => cases.iter().for_each(|case| self.block(case.body, in_loop)),
            StmtKind::Try(statement) => {
                self.block(statement.body, barriers);
                statement.catches.iter().for_each(|catch| self.block(catch.body, barriers));
                let finally = statement.finally.unwrap_or_default();
                self.block(finally, Barriers { finally: Some(span_of(finally)), ..barriers });
            }
            _ => {}
        }
    }
}

impl Compiler<'_> {
    fn find_label(&mut self, name: &[u8]) -> Option<GotoLabel> {
        let labels = self.frame.labels.get_or_insert_with(|| {
            let mut search = Search { code: &mut self.code, found: HashMap::default() };
            search.block(self.frame.body, Barriers::default());
            search.found
        });
        labels.get(name).copied()
    }

    pub(super) fn goto_label(&mut self, name: &[u8], span: Span) -> Result<()> {
        let Some(found) = self.find_label(name).filter(|found| found.span == span) else {
            bail!(self, "Label '{}' already defined", name)
        };
        self.code.bind_loop(found.label);
        Ok(())
    }

    pub(super) fn goto(&mut self, name: &[u8], span: Span) -> Result<()> {
        let Some(target) = self.find_label(name) else { bail!(self, "'goto' to undefined label '{}'", name) };
        let enters = |barrier: Option<Span>| barrier.is_some_and(|barrier| !contains(barrier, span));
        forbid!(self, enters(target.barriers.loop_or_switch), "'goto' into loop or switch statement is disallowed");
        forbid!(self, enters(target.barriers.finally), "jump into a finally block is disallowed");
        let depth = self.frame.scopes.iter().take_while(|scope| contains(scope.span, target.span)).count();
        self.jump_out(target.label, depth)
    }
}
