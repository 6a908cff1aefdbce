//! Reads the rules that programs are made from. The head of `php.grammar` describes the notation.

use std::collections::HashMap;

/// A rule's place in its [`Grammar`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleId(usize);

/// The kind of body that code stands in, as one letter.
pub type Scope = char;

pub enum Piece {
    Text(&'static str),
    Hole { rule: RuleId, copies: Copies, scope: Option<Scope> },
}

/// How often a hole is filled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Copies {
    One,
    /// Once, but shrinking may empty it.
    Dispensable,
    Several,
}

/// One way to expand a rule.
pub struct Form {
    pub weight: u32,
    /// The scopes that it may stand in, or all if there are none.
    scopes: &'static str,
    /// Whether Howdah has to do with it just what PHP does.
    pub is_portable: bool,
    pub pieces: Vec<Piece>,
}

pub struct Grammar {
    rules: Vec<Vec<Form>>,
    is_recursive: Vec<bool>,
}

impl Form {
    fn parse(line: &'static str, ids: &HashMap<&str, RuleId>) -> Self {
        let (marks, template) = line.strip_prefix('[').and_then(|rest| rest.split_once("]: ")).unwrap_or(("", line));
        let scopes = marks.trim_start_matches(|mark: char| mark.is_ascii_digit());
        let mut pieces = Vec::new();
        for (index, part) in template.split('`').enumerate() {
            pieces.push(if index % 2 == 0 { Piece::Text(part) } else { Self::parse_hole(part, ids) });
        }
        Self {
            weight: marks[..marks.len() - scopes.len()].parse().unwrap_or(1),
            scopes: scopes.trim_end_matches('!'),
            is_portable: !scopes.ends_with('!'),
            pieces,
        }
    }

    fn parse_hole(hole: &str, ids: &HashMap<&str, RuleId>) -> Piece {
        let (name, scope) = hole.split_once('@').unwrap_or((hole, ""));
        let rule = *ids.get(name.trim_end_matches(['*', '?'])).unwrap_or_else(|| panic!("no rule is named {name}"));
        let copies = match name.chars().last() {
            Some('*') => Copies::Several,
            Some('?') => Copies::Dispensable,
            _ => Copies::One,
        };
        Piece::Hole { rule, copies, scope: scope.chars().next() }
    }

    pub fn fits(&self, scope: Scope) -> bool {
        self.scopes.is_empty() || self.scopes.contains(scope)
    }

    fn holes(&self) -> impl Iterator<Item = RuleId> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Hole { rule, .. } => Some(*rule),
            Piece::Text(_) => None,
        })
    }
}

impl Grammar {
    /// The first rule, which is a whole program.
    pub const START: RuleId = RuleId(0);

    pub fn php() -> Self {
        Self::parse(include_str!("php.grammar"))
    }

    /// # Panics
    /// If a hole names no rule, or a form stands before the first rule.
    pub fn parse(text: &'static str) -> Self {
        let lines = || text.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
        let names = lines().filter(|line| !line.starts_with(' ')).map(|line| line.trim_end_matches(':'));
        let ids = names.zip((0..).map(RuleId)).collect();
        let mut rules: Vec<Vec<Form>> = Vec::new();
        for line in lines() {
            if line.starts_with(' ') {
                let forms = line.trim_start().split(" ¦ ").map(|form| Form::parse(form, &ids));
                rules.last_mut().expect("a rule's name comes first").extend(forms);
            } else {
                rules.push(Vec::new());
            }
        }
        let mut grammar = Self { rules, is_recursive: Vec::new() };
        grammar.is_recursive = (0..grammar.rules.len()).map(|rule| grammar.reaches_itself(RuleId(rule))).collect();
        grammar
    }

    /// A rule's forms, the simplest first.
    pub fn forms(&self, rule: RuleId) -> &[Form] {
        &self.rules[rule.0]
    }

    pub fn is_recursive(&self, rule: RuleId) -> bool {
        self.is_recursive[rule.0]
    }

    fn reaches_itself(&self, start: RuleId) -> bool {
        let (mut is_reached, mut pending) = (vec![false; self.rules.len()], vec![start]);
        while let Some(rule) = pending.pop() {
            let holes = self.forms(rule).iter().flat_map(Form::holes);
            pending.extend(holes.filter(|hole| !std::mem::replace(&mut is_reached[hole.0], true)));
        }
        is_reached[start.0]
    }
}
