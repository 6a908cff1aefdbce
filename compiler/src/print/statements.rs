//! Statements, as they appear in the bodies of closures and anonymous classes.

use howdah_syntax::ast::{Block, Branch, Case, Constant, ExprRef, For, Foreach, ForeachTarget, Stmt, StmtKind, Try};

use super::Printer;

impl<'a> Printer<'_, 'a> {
    /// ` {`, the statements one level deeper, and `}`.
    pub(super) fn braced(&mut self, block: Block<'a>) -> &mut Self {
        self.put(" {\n").indented(|printer| printer.block(block)).indent().put("}")
    }

    fn block(&mut self, block: Block<'a>) {
        block.iter().for_each(|statement| self.statement(statement));
    }

    /// A statement of its own for each item.
    fn each<T>(&mut self, items: &[T], mut print: impl for<'p> FnMut(&'p mut Self, &T) -> &'p mut Self) {
        for item in items {
            print(self.indent(), item).put(";\n");
        }
    }

    fn statement(&mut self, statement: &Stmt<'a>) {
        match statement.kind {
            StmtKind::Empty => {}
            StmtKind::Block(block) => howdah_syntax::with_stack(|| self.block(block)),
            StmtKind::Echo(values) => self.each(values, |printer, value| printer.put("echo ").expr(value, 0)),
            StmtKind::Global(names) => self.each(names, |printer, name| printer.put("global ").expr(name, 0)),
            StmtKind::Unset(targets) => {
                self.each(targets, |printer, target| printer.put("unset(").expr(target, 0).put(")"))
            }
            StmtKind::Static(variables) => self.each(variables, |printer, variable| {
                printer.put("static $").put(variable.name).after(" = ", variable.initializer)
            }),
            kind => {
                self.indent().single_statement(kind).put("\n");
            }
        }
    }

    fn single_statement(&mut self, kind: StmtKind<'a>) -> &mut Self {
        match kind {
            StmtKind::Expr(expr) => self.expr(expr, 0).put(";"),
            StmtKind::If { branches, otherwise } => self.if_statement(branches, otherwise),
            StmtKind::While { condition, body } => self.put("while (").expr(condition, 0).put(")").braced(body),
            StmtKind::DoWhile { body, condition } => {
                self.put("do").braced(body).put(" while (").expr(condition, 0).put(");")
            }
            StmtKind::For(header) => self.for_statement(header),
            StmtKind::Foreach(header) => self.foreach(header),
            StmtKind::Switch { subject, cases } => {
                self.put("switch (").expr(subject, 0).put(") {\n");
                self.indented(|printer| cases.iter().for_each(|case| printer.case(case))).indent().put("}")
            }
            StmtKind::Break(levels) => self.put("break").after(" ", levels).put(";"),
            StmtKind::Continue(levels) => self.put("continue").after(" ", levels).put(";"),
            StmtKind::Return(value) => self.put("return").after(" ", value).put(";"),
            StmtKind::Goto(label) => self.put("goto ").put(label).put(";"),
            StmtKind::Label(label) => self.put(label).put(":"),
            StmtKind::Try(statement) => self.try_statement(statement),
            StmtKind::Declare { directives, body } => {
                self.put("declare(").constants(directives).put(")");
                if let Some(body) = body { self.braced(body) } else { self.put(";") }
            }
            StmtKind::Function(function) => self.named_function(function),
            StmtKind::Class(class) => self.class(class),
            // The rest stand only at the top level.
            _ => self,
        }
    }

    /// `expr` after `introducer`, if there is one.
    pub(super) fn after(&mut self, introducer: &str, expr: Option<ExprRef<'a>>) -> &mut Self {
        if let Some(expr) = expr { self.put(introducer).expr(expr, 0) } else { self }
    }

    pub(super) fn constants(&mut self, constants: &[Constant<'a>]) -> &mut Self {
        self.join(constants, ", ", |printer, constant| printer.put(constant.name).after(" = ", Some(constant.value)))
    }

    fn if_statement(&mut self, mut branches: &[Branch<'a>], mut otherwise: Option<Block<'a>>) -> &mut Self {
        loop {
            self.join(branches, " else", |printer, branch| {
                printer.put("if (").expr(branch.condition, 0).put(")").braced(branch.body)
            });
            match otherwise {
                None => return self,
                Some(&[Stmt { kind: StmtKind::If { branches: next, otherwise: rest }, .. }]) => {
                    (branches, otherwise) = (next, rest);
                    self.put(" else ");
                }
                Some(body) => return self.put(" else").braced(body),
            }
        }
    }

    fn for_statement(&mut self, header: &For<'a>) -> &mut Self {
        self.put("for (").exprs(header.init);
        for clause in [header.conditions, header.step] {
            self.put(";").put_if(!clause.is_empty(), " ").exprs(clause);
        }
        self.put(")").braced(header.body)
    }

    fn foreach(&mut self, header: &Foreach<'a>) -> &mut Self {
        let targets: Vec<ForeachTarget> = header.key.into_iter().chain([header.value]).collect();
        self.put("foreach (").expr(header.subject, 0).put(" as ");
        self.join(&targets, " => ", |printer, item| printer.put_if(item.by_ref, "&").expr(item.target, 0));
        self.put(")").braced(header.body)
    }

    fn case(&mut self, case: &Case<'a>) {
        self.indent().put_if(case.test.is_none(), "default").after("case ", case.test).put(":\n");
        self.indented(|printer| printer.block(case.body));
    }

    fn try_statement(&mut self, statement: &Try<'a>) -> &mut Self {
        self.put("try").braced(statement.body);
        for catch in statement.catches {
            self.put(" catch (").join(catch.classes, "|", |printer, class| printer.put(class.text));
            if let Some(variable) = catch.variable {
                self.put(" $").put(variable);
            }
            self.put(")").braced(catch.body);
        }
        if let Some(finally) = statement.finally { self.put(" finally").braced(finally) } else { self }
    }
}
