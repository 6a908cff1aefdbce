//! A program as the tree of the choices that made it.

use std::fmt;

use fastrand::Rng;

use crate::grammar::{Copies, Form, Grammar, Piece, RuleId, Scope};

/// How deep recursive rules nest before each takes its simplest form.
const MAX_DEPTH: u32 = 4;
/// The most copies of a repeated hole.
const MAX_REPEATS: u32 = 3;

/// One expanded rule. Printing it gives its source.
#[derive(Clone)]
pub struct Node<'g> {
    pub(crate) rule: RuleId,
    pub(crate) scope: Scope,
    form: &'g Form,
    depth: u32,
    /// For each of the form's pieces, what fills it.
    pub(crate) fillings: Vec<Vec<Node<'g>>>,
}

/// The state of one program's choices.
struct Generator<'g> {
    grammar: &'g Grammar,
    rng: Rng,
    /// Decides which forms this program goes without. Leaving many out makes the rest meet more often.
    swarm: u64,
    is_portable: bool,
}

impl<'g> Generator<'g> {
    fn choose(&mut self, rule: RuleId, scope: Scope, depth: u32) -> &'g Form {
        let forms = self.grammar.forms(rule);
        if self.grammar.is_recursive(rule) && self.rng.u32(1..=MAX_DEPTH) < depth {
            return &forms[0];
        }
        let mut swarm = Rng::with_seed(self.swarm ^ forms.len() as u64);
        let mut is_kept = |index| index == 0 || forms.len() < 6 || swarm.bool();
        let kept = forms.iter().enumerate().filter(|(index, _)| is_kept(*index)).map(|(_, form)| form);
        let usable = kept.filter(|form| form.fits(scope) && (form.is_portable || !self.is_portable));
        let tickets: Vec<&Form> = usable.flat_map(|form| std::iter::repeat_n(form, form.weight as usize)).collect();
        self.rng.choice(tickets).unwrap_or(&forms[0])
    }

    /// `depth` counts the recursive rules above that took more than their simplest form.
    fn expand(&mut self, rule: RuleId, scope: Scope, depth: u32) -> Node<'g> {
        let form = self.choose(rule, scope, depth);
        let inner = depth + u32::from(self.grammar.is_recursive(rule) && self.grammar.forms(rule).len() > 1);
        let fill = |piece: &Piece| match *piece {
            Piece::Text(_) => Vec::new(),
            Piece::Hole { rule, copies, scope: own } => {
                let count = if copies == Copies::Several { self.rng.u32(1..=MAX_REPEATS) } else { 1 };
                (0..count).map(|_| self.expand(rule, own.unwrap_or(scope), inner)).collect()
            }
        };
        Node { rule, scope, form, depth, fillings: form.pieces.iter().map(fill).collect() }
    }
}

impl<'g> Node<'g> {
    /// The program that a seed stands for.
    pub fn generate(grammar: &'g Grammar, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Generator { grammar, swarm: rng.u64(..), is_portable: rng.u8(..4) > 0, rng }.expand(Grammar::START, 'm', 0)
    }

    /// The same rule in its simplest form.
    pub(crate) fn simplest(&self, grammar: &'g Grammar) -> Self {
        Self::simplest_of(grammar, self.rule, self.scope)
    }

    fn simplest_of(grammar: &'g Grammar, rule: RuleId, scope: Scope) -> Self {
        let form = &grammar.forms(rule)[0];
        let fill = |piece: &Piece| match *piece {
            Piece::Hole { rule, copies: Copies::One, scope: own } => {
                vec![Self::simplest_of(grammar, rule, own.unwrap_or(scope))]
            }
            _ => Vec::new(),
        };
        Self { rule, scope, form, depth: 0, fillings: form.pieces.iter().map(fill).collect() }
    }

    /// Whether it has to print just what it does under PHP.
    pub fn is_portable(&self) -> bool {
        self.form.is_portable && self.children().all(Self::is_portable)
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        self.fillings.iter().flatten()
    }

    pub(crate) fn is_dispensable(&self, piece: usize) -> bool {
        matches!(self.form.pieces[piece], Piece::Hole { copies: Copies::Dispensable | Copies::Several, .. })
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (piece, filling) in self.form.pieces.iter().zip(&self.fillings) {
            match piece {
                Piece::Text(text) => out.write_str(&text.replace('¶', "\n").replace('§', &self.depth.to_string()))?,
                Piece::Hole { copies: Copies::Several, .. } => {
                    filling.iter().try_for_each(|node| write!(out, "\n{node}"))?
                }
                Piece::Hole { .. } => filling.iter().try_for_each(|node| node.fmt(out))?,
            }
        }
        Ok(())
    }
}
