//! Makes a program smaller while it keeps some property.

use std::collections::{HashSet, VecDeque};

use crate::{Grammar, Node};

/// The way from the root to a node: at each level, the piece and the place among what fills it.
type Path = Vec<(usize, usize)>;

struct Shrinker<'g, F> {
    grammar: &'g Grammar,
    program: Node<'g>,
    is_interesting: F,
    rejected: HashSet<String>,
}

/// Deletes and simplifies parts of a program, largest first, until each further step would make it uninteresting.
pub fn shrink<'g>(grammar: &'g Grammar, program: Node<'g>, is_interesting: impl FnMut(&Node) -> bool) -> Node<'g> {
    let mut shrinker = Shrinker { grammar, program, is_interesting, rejected: HashSet::new() };
    while shrinker.pass() {}
    shrinker.program
}

fn descend<'n, 'g>(root: &'n mut Node<'g>, path: &[(usize, usize)]) -> &'n mut Node<'g> {
    path.iter().fold(root, |node, &(piece, place)| &mut node.fillings[piece][place])
}

/// The nearest descendants that could stand where `node` does.
fn stand_ins<'g>(node: &Node<'g>, within: &Node<'g>, found: &mut Vec<Node<'g>>) {
    for child in within.children() {
        if (child.rule, child.scope) == (node.rule, node.scope) {
            found.push(child.clone());
        } else {
            stand_ins(node, child, found);
        }
    }
}

impl<'g, F: FnMut(&Node) -> bool> Shrinker<'g, F> {
    /// Visits each node once, level by level. Says whether anything changed.
    fn pass(&mut self) -> bool {
        let length = self.program.to_string().len();
        let mut pending = VecDeque::from([Path::new()]);
        while let Some(path) = pending.pop_front() {
            while self.simplify(&path) {}
            for piece in 0..descend(&mut self.program, &path).fillings.len() {
                self.thin_out(&path, piece);
                let places = 0..descend(&mut self.program, &path).fillings[piece].len();
                pending.extend(places.map(|place| [&path[..], &[(piece, place)]].concat()));
            }
        }
        self.program.to_string().len() < length
    }

    fn simplify(&mut self, path: &Path) -> bool {
        let node = descend(&mut self.program, path);
        let mut candidates = vec![node.simplest(self.grammar)];
        stand_ins(node, node, &mut candidates);
        candidates.into_iter().any(|candidate| self.attempt(path, |node| *node = candidate))
    }

    fn thin_out(&mut self, path: &Path, piece: usize) {
        let node = descend(&mut self.program, path);
        if node.is_dispensable(piece) {
            for place in (0..node.fillings[piece].len()).rev() {
                self.attempt(path, |node| drop(node.fillings[piece].remove(place)));
            }
        }
    }

    /// Keeps an edit if the program is then shorter and still interesting.
    fn attempt(&mut self, path: &Path, edit: impl FnOnce(&mut Node<'g>)) -> bool {
        let mut edited = self.program.clone();
        edit(descend(&mut edited, path));
        let source = edited.to_string();
        let is_shorter = source.len() < self.program.to_string().len();
        let is_kept = is_shorter && !self.rejected.contains(&source) && (self.is_interesting)(&edited);
        if is_kept {
            self.program = edited;
        } else {
            self.rejected.insert(source);
        }
        is_kept
    }
}
