//! `switch` and `match`.

use foldhash::HashSet;
use howdah_bytecode::{Constant, JumpTable, Op, Operand};
use howdah_syntax::ast::{Case, ExprRef, MatchArm, Span};

use super::exits::{Held, Scope, ScopeKind};
use crate::assembler::{Label, NONE, borrow};
use crate::context::Compiler;
use crate::error::Result;
use crate::expr::{Dest, Value, is_boolean};
use crate::fold;

/// Fewer cases than this are as quickly compared in turn.
const MIN_TABLE_CASES: usize = 3;

/// How the subject is compared with the cases.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Comparison {
    Loose,
    Strict,
}

impl<'a> Compiler<'a> {
    pub(super) fn switch(&mut self, span: Span, subject: ExprRef<'a>, cases: &[Case<'a>]) -> Result<()> {
        let temp = self.code.top();
        let subject = self.value(subject)?;
        let held = if matches!(subject, Value::Reg(operand) if operand.is_temp()) {
            Held::Subject(temp)
        } else {
            Held::Nothing
        };
        let (mut tests, mut labels, mut default) = (Vec::new(), Vec::new(), None);
        for case in cases {
            let label = self.code.label();
            self.code.line = case.line;
            if case.ends_in_semicolon {
                self.deprecate("Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead");
            }
            match case.test {
                Some(test) => tests.push((test, label)),
                None => forbid!(
                    self,
                    default.replace(label).is_some(),
                    "Switch statements may only contain one default clause"
                ),
            }
            labels.push(label);
        }
        let end = self.code.label();
        self.select(subject, &tests, Comparison::Loose, default.unwrap_or(end))?;

        self.frame.scopes.push(Scope { span, kind: ScopeKind::Loop { break_to: end, continue_to: None, held } });
        for (case, label) in cases.iter().zip(labels) {
            self.code.bind(label);
            self.block(case.body)?;
        }
        self.frame.scopes.pop();
        self.code.bind(end);
        self.release(held);
        Ok(())
    }

    pub fn match_expr(&mut self, subject: ExprRef<'a>, arms: &[MatchArm<'a>], dest: Dest) -> Result<Value> {
        let subject = self.value(subject)?;
        let line = self.code.line;
        let (mut tests, mut labels, mut default) = (Vec::new(), Vec::new(), None);
        for arm in arms {
            let label = self.code.label();
            if arm.conditions.is_empty() && default.replace(label).is_some() {
                self.code.line = arm.result.line;
                bail!(self, "Match expressions may only contain one default arm");
            }
            tests.extend(arm.conditions.iter().map(|condition| (condition, label)));
            labels.push(label);
        }
        let (unhandled, end) = (self.code.label(), self.code.label());
        let subject = self.select(subject, &tests, Comparison::Strict, default.unwrap_or(unhandled))?;
        self.code.bind(unhandled);
        self.code.line = line;
        self.code.emit(Op::MatchError, NONE, subject, NONE);

        let mut result = Value::Const(Constant::Null);
        for (index, (arm, label)) in arms.iter().zip(labels).enumerate() {
            if index > 0 {
                self.code.jump(end);
            }
            self.code.bind(label);
            self.code.free(subject);
            result = self.alternative(arm.result, dest.for_operand())?;
        }
        self.code.bind(end);
        Ok(result)
    }

    /// Jumps to the label of the first test that `subject` passes, or to `default`. Returns the subject, still live.
    fn select(
        &mut self,
        subject: Value,
        tests: &[(ExprRef<'a>, Label)],
        comparison: Comparison,
        default: Label,
    ) -> Result<Operand> {
        let is_strict = comparison == Comparison::Strict;
        let truth = if let Value::Const(Constant::Bool(truth)) = subject { Some(truth) } else { None };
        let subject = self.place(subject);
        let table = self.jump_table(tests, comparison).filter(|_| !subject.is_const());
        let is_decided = is_strict && table.is_some();
        if let Some(table) = table {
            self.code.switch(borrow(subject), table, is_strict, default);
        }
        let top = self.code.top();
        for &(test, label) in tests.iter().filter(|_| !is_decided) {
            match truth {
                Some(truth) if !is_strict || is_boolean(test) => self.branch(test, truth, label)?,
                _ => {
                    let (op, test) = (if is_strict { Op::JumpIdentical } else { Op::JumpEqual }, self.operand(test)?);
                    self.code.branch(op, true, label, borrow(subject), test);
                    self.code.set_top(top);
                }
            }
        }
        self.code.jump(default);
        Ok(subject)
    }

    /// A table for tests that are all integers, or all strings that compare as strings.
    fn jump_table(&self, tests: &[(ExprRef<'a>, Label)], comparison: Comparison) -> Option<JumpTable> {
        let (mut ints, mut strings) = (Vec::new(), Vec::new());
        for &(test, label) in tests {
            match self.known_value(test)? {
                Constant::Int(value) => ints.push((value, label.id())),
                Constant::String(text) if comparison == Comparison::Strict || !fold::may_be_numeric(&text) => {
                    strings.push((text, label.id()));
                }
                _ => return None,
            }
        }
        match (ints.len(), strings.len()) {
            (MIN_TABLE_CASES.., 0) => Some(JumpTable::Ints(first_of_each(ints))),
            (0, MIN_TABLE_CASES..) => Some(JumpTable::Strings(first_of_each(strings))),
            _ => None,
        }
    }
}

fn first_of_each<K: Clone + Eq + std::hash::Hash>(mut cases: Vec<(K, u32)>) -> Vec<(K, u32)> {
    let mut seen = HashSet::default();
    cases.retain(|(key, _)| seen.insert(key.clone()));
    cases
}
