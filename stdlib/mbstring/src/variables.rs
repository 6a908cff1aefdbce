//! `mb_convert_variables`: converting every string that some variables hold, in place.

use howdah_ext_api::linked::{Array, Context, Ref, Result, Str, Value, View};

use crate::convert::{candidates, convert};
use crate::detect::Detection;
use crate::encoding::Encoding;
use crate::settings;

howdah_ext_api::declarations!("variables");

/// A walk over nested arrays and objects that offers each string for replacement.
struct Walk<'a> {
    replace: &'a mut dyn FnMut(&mut Context, &Str) -> Option<Str>,
    /// The addresses of the arrays and objects around the value at hand.
    ancestors: Vec<usize>,
    has_met_cycle: bool,
}

impl Walk<'_> {
    /// What is to take a value's place, if anything is. Objects, and what references lead to, change where they are.
    fn value(&mut self, cx: &mut Context, value: &Value) -> Result<Option<Value>> {
        match value.view() {
            View::Str(string) => Ok((self.replace)(cx, string).map(Value::from)),
            // A string that is shared by reference is parted from it, so that none is converted twice.
            View::Ref(reference) if reference.get().as_str().is_some() => self.value(cx, &reference.get()),
            View::Ref(reference) => self.variable(cx, reference).map(|()| None),
            View::Array(array) => {
                let changes = self.members(cx, array.address(), array)?;
                let mut changed = array.clone();
                changes.iter().for_each(|(key, value)| changed.set(key, value.clone()));
                Ok((!changes.is_empty()).then(|| changed.into()))
            }
            View::Object(object) => {
                let properties = cx.stored_properties(object);
                let changes = self.members(cx, object.address(), &properties)?;
                cx.restore_properties(object, &changes).map(|()| None)
            }
            _ => Ok(None),
        }
    }

    fn variable(&mut self, cx: &mut Context, variable: &Ref) -> Result {
        self.value(cx, &variable.get())?.map_or(Ok(()), |changed| cx.assign(variable, changed))
    }

    /// The members that have changed.
    fn members(&mut self, cx: &mut Context, address: usize, members: &Array) -> Result<Array> {
        cx.check_stack()?;
        self.has_met_cycle |= self.ancestors.contains(&address);
        self.ancestors.push(address);
        let mut changes = Array::new();
        for (key, member) in members {
            if !self.has_met_cycle
                && let Some(changed) = self.value(cx, member)?
            {
                changes.set(key, changed);
            }
        }
        self.ancestors.pop();
        Ok(changes)
    }
}

/// Says whether the walk was finished. If not, it has warned.
fn walk(
    cx: &mut Context,
    variables: &[&Ref],
    replace: &mut dyn FnMut(&mut Context, &Str) -> Option<Str>,
) -> Result<bool> {
    let mut walk = Walk { replace, ancestors: Vec::new(), has_met_cycle: false };
    variables.iter().try_for_each(|variable| walk.variable(cx, variable))?;
    if walk.has_met_cycle { cx.warn("Cannot handle recursive references").map(|()| false) } else { Ok(true) }
}

impl Functions for Natives {
    fn mb_convert_variables(
        cx: &mut Context,
        to: &Str,
        from: &Value,
        first: &Ref,
        others: &[Value],
    ) -> Result<Option<Str>> {
        let (to, listed) = (Encoding::argument(cx, 1, Some(to))?, settings::list_argument(cx, 2, from)?);
        let variables: Vec<_> = [first].into_iter().chain(others.iter().filter_map(Value::as_reference)).collect();
        let from = if let [only] = listed[..] {
            only
        } else {
            let (mut strings, (candidates, order)) = (Vec::new(), candidates(listed));
            let mut gather = |_: &mut Context, string: &Str| {
                strings.push(string.clone());
                None
            };
            if !walk(cx, &variables, &mut gather)? {
                return Ok(None);
            }
            match Detection::configured(cx, order).guess(&strings, &candidates) {
                Some(guess) => guess,
                None => return cx.warn("Unable to detect encoding").map(|()| None),
            }
        };
        Ok(walk(cx, &variables, &mut |cx, string| Some(convert(cx, string, from, to)))?.then(|| from.name.into()))
    }
}
