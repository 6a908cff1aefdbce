//! `yield from`. Generators that delegate form a chain, of which only the innermost, the leaf, runs. The outermost
//! remembers the chain, so an element costs the same at any depth, and no native stack is used.
//!
//! Several generators may delegate to the same one. So a remembered chain can end in generators that have finished
//! meanwhile, and is trimmed before each use.

use howdah_value::{Object, Result, Throw, Value, View};

use super::{Generator, Input, Phase, state};
use crate::class::{Class, ClassFlags};
use crate::traversal::Wanted;
use crate::{FramePtr, Vm};

/// A generator that is being resumed while it delegates, and the frame that does so.
pub(crate) struct Delegation {
    outermost: Object,
    resumer: Option<FramePtr>,
}

impl Generator {
    /// The generator that this one delegates to.
    pub(super) fn inner(&self) -> Option<&Object> {
        self.delegate.as_ref()?.0.as_object().filter(|inner| Class::of(inner).flags.contains(ClassFlags::GENERATOR))
    }
}

fn is_finished(generator: &Object) -> bool {
    state(generator).phase == Phase::Finished
}

/// The innermost unfinished generator that this one delegates to, or else itself.
pub(super) fn leaf(outermost: &Object) -> Object {
    while state(outermost).chain.last().is_some_and(is_finished) {
        state(outermost).chain.pop();
    }
    loop {
        let last = state(outermost).chain.last().unwrap_or(outermost).clone();
        match state(&last).inner().filter(|inner| !is_finished(inner)).cloned() {
            Some(inner) => state(outermost).chain.push(inner),
            None => return last,
        }
    }
}

impl Vm {
    /// Runs a delegating generator to its next element. If it `has_just_delegated`, that may be its leaf's current one.
    #[inline(never)]
    pub(super) fn resume_chain(&mut self, outermost: &Object, input: Input, has_just_delegated: bool) -> Result {
        self.request.delegations.push(Delegation { outermost: outermost.clone(), resumer: self.frame });
        let is_behind = std::mem::take(&mut state(outermost).is_behind) && matches!(input, Input::Send(_));
        let outcome = self.drive_chain(outermost, input, has_just_delegated || is_behind);
        self.request.delegations.pop();
        self.settle().and(outcome)
    }

    fn drive_chain(&mut self, outermost: &Object, mut input: Input, mut has_just_delegated: bool) -> Result {
        loop {
            let leaf = leaf(outermost);
            match state(&leaf) {
                Generator { phase: Phase::Running, .. } => return Err(self.already_running()),
                Generator { phase: Phase::Suspended, delegate: None | Some((_, 1..)), .. } if has_just_delegated => {
                    return Ok(());
                }
                Generator { phase, has_advanced, delegate, .. } => {
                    *has_advanced |= *phase == Phase::Suspended && delegate.is_none();
                }
            }
            let Some(own_input) = self.step_delegate(&leaf, input) else { return Ok(()) };
            let outcome = self.run_generator(&leaf, own_input);
            if is_finished(&leaf) && leaf != *outermost {
                (input, has_just_delegated) = (outcome.map_or(Input::Unwind, |()| Input::Send(Value::NULL)), false);
            } else if outcome.is_ok() && state(&leaf).delegate.is_some() {
                state(&leaf).is_behind = leaf != *outermost && state(&leaf).inner().is_some();
                (input, has_just_delegated) = (Input::Send(Value::NULL), true);
            } else {
                return outcome;
            }
        }
    }

    /// Passes on the next element of a leaf's delegate. If there is none, returns what the leaf itself goes on with.
    fn step_delegate(&mut self, leaf: &Object, input: Input) -> Option<Input> {
        let inner_result = state(leaf).inner().map(|inner| state(inner).result.clone());
        let Some((source, position)) = state(leaf).delegate.take() else { return Some(input) };
        let mut next_position = 1;
        let element = match (input, inner_result, source.view()) {
            (Input::Unwind, ..) => Err(Throw),
            (_, Some(Some(result)), _) => {
                // The inner generator's last value lives until the next `yield`.
                state(leaf).value = source.as_object().map(|inner| state(inner).value.clone()).unwrap_or_default();
                return Some(Input::Send(result));
            }
            (_, Some(None), _) => return Some(Input::Abort),
            (_, None, View::Object(traversal)) => {
                state(leaf).phase = Phase::Running;
                let element = self.advance_traversal(traversal, position != 0, Wanted { key: true, reference: false });
                state(leaf).phase = Phase::Suspended;
                element
            }
            _ => Ok(source.as_array().and_then(|array| array.entry_from(position)).map(|(found, key, value)| {
                next_position = found + 1;
                (value.clone(), key.to_value())
            })),
        };
        let Ok(Some((value, key))) = element else {
            return Some(element.map_or(Input::Unwind, |_| Input::Send(Value::NULL)));
        };
        let own = state(leaf);
        (own.value, own.key, own.delegate) = (value, key, Some((source, next_position)));
        None
    }

    /// The generator that holds the current element of one that delegates, unless it has finished.
    #[inline(never)]
    pub(super) fn element_holder(&mut self, outermost: &Object) -> Result<Option<Object>> {
        while !is_finished(outermost) {
            let leaf = leaf(outermost);
            // An inner generator that something else has run to its end leaves its last element current.
            match state(&leaf).inner().cloned() {
                None => return Ok(Some(leaf)),
                Some(inner) if state(&inner).result.is_some() => return Ok(Some(inner)),
                Some(_) => self.resume_chain(outermost, Input::Send(Value::NULL), false)?,
            }
        }
        Ok(None)
    }

    /// The generators that wait in `yield from` for a frame: another generator's, or an iterator's. Innermost first.
    pub(crate) fn delegators(&self, frame: FramePtr) -> Vec<Object> {
        let delegation = self.request.delegations.iter().rfind(|delegation| delegation.resumer == frame.caller);
        let Some(Delegation { outermost, .. }) = delegation else { return Vec::new() };
        let chain = state(outermost).chain.iter().rev().chain([outermost]);
        chain.filter(|generator| !state(generator).registers.is_empty()).cloned().collect()
    }
}
