//! `MultipleIterator`, which steps several iterators together.

use howdah_ext_api::linked::*;

use super::functions::store;
use crate::object_storage::describe_pairs;

howdah_ext_api::declarations!("iterators/multiple");

const NEED_ALL: i64 = 1;
const KEYS_ASSOC: i64 = 2;

#[derive(Clone, Default)]
pub struct Lockstep {
    /// Each iterator, with its key in the results.
    members: Vec<(Object, Value)>,
    flags: i64,
}

impl NativeState for Lockstep {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.members.iter().for_each(|(iterator, _)| tracer.object(iterator));
    }

    fn duplicate(&self) -> Option<Self> {
        Some(self.clone())
    }
}

fn tell_each(cx: &mut Context, this: This<'_, Lockstep>, method: &str) -> Result {
    let members = this.get().members.clone();
    members.iter().try_for_each(|(iterator, _)| cx.call_method(iterator, method, &[]).map(drop))
}

fn gather(cx: &mut Context, this: This<'_, Lockstep>, method: &str) -> Result<Array> {
    let (Lockstep { members, flags }, mut results) = (this.get().clone(), Array::new());
    if members.is_empty() {
        return Err(cx.error("RuntimeException", cat!("Called ", method, "() on an invalid iterator")));
    }
    for (iterator, info) in &members {
        let result = match cx.call_method(iterator, "valid", &[])?.to_bool() {
            true => cx.call_method(iterator, method, &[])?,
            false if flags & NEED_ALL == 0 => Value::NULL,
            false => {
                return Err(cx.error("RuntimeException", cat!("Called ", method, "() with non valid sub iterator")));
            }
        };
        match flags & KEYS_ASSOC {
            0 => results.push(result),
            _ if info.is_null() => {
                return Err(cx.error("InvalidArgumentException", "Sub-Iterator is associated with NULL"));
            }
            _ => store(cx, &mut results, info, result)?,
        }
    }
    Ok(results)
}

impl MultipleIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Lockstep>, flags: i64) -> Result {
        Self::set_flags(cx, this, flags)
    }

    fn get_flags(_: &mut Context, this: This<'_, Lockstep>) -> Result<i64> {
        Ok(this.get().flags)
    }

    fn set_flags(_: &mut Context, this: This<'_, Lockstep>, flags: i64) -> Result {
        this.get_mut().flags = flags;
        Ok(())
    }

    fn attach_iterator(cx: &mut Context, this: This<'_, Lockstep>, iterator: &Object, info: &Value) -> Result {
        if !info.is_null() && this.get().members.iter().any(|(_, other)| other.identical_shallow(info) == Some(true)) {
            return Err(cx.error("InvalidArgumentException", "Key duplication error"));
        }
        let members = &mut this.get_mut().members;
        match members.iter_mut().find(|(member, _)| member == iterator) {
            Some(member) => member.1 = info.clone(),
            None => members.push((iterator.clone(), info.clone())),
        }
        Ok(())
    }

    fn detach_iterator(_: &mut Context, this: This<'_, Lockstep>, iterator: &Object) -> Result {
        this.get_mut().members.retain(|(member, _)| member != iterator);
        Ok(())
    }

    fn contains_iterator(_: &mut Context, this: This<'_, Lockstep>, iterator: &Object) -> Result<bool> {
        Ok(this.get().members.iter().any(|(member, _)| member == iterator))
    }

    fn count_iterators(_: &mut Context, this: This<'_, Lockstep>) -> Result<i64> {
        Ok(this.get().members.len() as i64)
    }

    fn rewind(cx: &mut Context, this: This<'_, Lockstep>) -> Result {
        tell_each(cx, this, "rewind")
    }

    fn valid(cx: &mut Context, this: This<'_, Lockstep>) -> Result<bool> {
        let Lockstep { members, flags } = this.get().clone();
        let needs_all = flags & NEED_ALL != 0;
        for (iterator, _) in &members {
            if cx.call_method(iterator, "valid", &[])?.to_bool() != needs_all {
                return Ok(!needs_all);
            }
        }
        Ok(needs_all && !members.is_empty())
    }

    fn key(cx: &mut Context, this: This<'_, Lockstep>) -> Result<Array> {
        gather(cx, this, "key")
    }

    fn current(cx: &mut Context, this: This<'_, Lockstep>) -> Result<Array> {
        gather(cx, this, "current")
    }

    fn next(cx: &mut Context, this: This<'_, Lockstep>) -> Result {
        tell_each(cx, this, "next")
    }

    fn debug_info(cx: &mut Context, this: This<'_, Lockstep>) -> Result<Array> {
        let members = this.get().members.clone();
        Ok(describe_pairs(cx, this.object(), members))
    }
}
