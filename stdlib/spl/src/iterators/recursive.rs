//! `RecursiveIteratorIterator`: a depth-first walk that a subclass can watch and steer.

use howdah_ext_api::linked::*;

use super::inner::{Inner, catch_if, iterator_of, unconstructed};
use super::tree::Drawing;

howdah_ext_api::declarations!("iterators/recursive");

const LEAVES_ONLY: i64 = 0;
const SELF_FIRST: i64 = 1;
const CHILD_FIRST: i64 = 2;
const CATCH_GET_CHILD: i64 = 16;

/// What a level does when the walk next comes to it.
#[derive(Clone, Copy)]
enum Step {
    Advance,
    Examine,
    YieldParent,
    Descend,
}

/// A method that a subclass may override. The walk calls only those that it does.
#[derive(Clone, Copy)]
enum Hook {
    BeginIteration,
    EndIteration,
    BeginChildren,
    EndChildren,
    NextElement,
    HasChildren,
    GetChildren,
}

const HOOK_NAMES: [&str; 7] = [
    "beginIteration",
    "endIteration",
    "beginChildren",
    "endChildren",
    "nextElement",
    "callHasChildren",
    "callGetChildren",
];

#[derive(Default)]
pub struct Walk {
    /// From the root down.
    levels: Vec<(Inner, Step)>,
    mode: i64,
    pub flags: i64,
    max_depth: Option<usize>,
    is_under_way: bool,
    is_overridden: [bool; HOOK_NAMES.len()],
    pub drawing: Drawing,
}

impl NativeState for Walk {
    fn trace(&self, tracer: &mut Tracer<'_>) {
        self.levels.iter().for_each(|(level, _)| level.trace(tracer));
    }
}

impl Walk {
    pub fn iterators(&self) -> Vec<Inner> {
        self.levels.iter().map(|(level, _)| level.clone()).collect()
    }

    fn plan(&mut self, step: Step) {
        if let Some(level) = self.levels.last_mut() {
            level.1 = step;
        }
    }
}

/// The receiver of a walk's method.
pub type Walker<'a> = This<'a, Walk>;

/// The iterator that a walk's constructor was given, or that its aggregate makes.
pub fn root_of(cx: &mut Context, traversable: &Object) -> Result<Object> {
    if cx.is_instance(traversable, "IteratorAggregate") {
        iterator_of(cx, traversable)
    } else {
        Ok(traversable.clone())
    }
}

pub fn begin(cx: &mut Context, this: Walker<'_>, root: &Object, mode: i64, flags: i64) -> Result {
    if !cx.is_instance(root, "RecursiveIterator") {
        let problem = "An instance of RecursiveIterator or IteratorAggregate creating it is required";
        return Err(cx.error("InvalidArgumentException", problem));
    }
    let levels = vec![(Inner::new(cx, root)?, Step::Examine)];
    let is_overridden = HOOK_NAMES.map(|name| cx.is_overridden(this.object(), name));
    *this.get_mut() = Walk { levels, mode, flags, is_overridden, ..Walk::default() };
    Ok(())
}

fn deepest_level(cx: &mut Context, this: Walker<'_>) -> Result<(Inner, Step)> {
    let level = this.get().levels.last().cloned();
    level.ok_or_else(|| unconstructed(cx))
}

pub fn deepest(cx: &mut Context, this: Walker<'_>) -> Result<Inner> {
    Ok(deepest_level(cx, this)?.0)
}

fn run(cx: &mut Context, this: Walker<'_>, hook: Hook) -> Result<Value> {
    let is_overridden = this.get().is_overridden[hook as usize];
    match hook {
        _ if is_overridden => cx.call_method(this.object(), HOOK_NAMES[hook as usize], &[]),
        Hook::HasChildren => deepest(cx, this)?.ask(cx, "hasChildren"),
        Hook::GetChildren => deepest(cx, this)?.ask(cx, "getChildren"),
        _ => Ok(Value::NULL),
    }
}

/// Swallows an exception if the walk's flags say so.
fn tolerate<T>(cx: &mut Context, this: Walker<'_>, outcome: Result<T>) -> Result<Option<T>> {
    let is_caught = this.get().flags & CATCH_GET_CHILD != 0;
    catch_if(cx, is_caught, outcome)
}

fn run_tolerantly(cx: &mut Context, this: Walker<'_>, hook: Hook) -> Result<Option<Value>> {
    let outcome = run(cx, this, hook);
    tolerate(cx, this, outcome)
}

/// Decides what to do with a valid element, and says whether the walk stops at it.
fn examine(cx: &mut Context, this: Walker<'_>) -> Result<bool> {
    this.get_mut().plan(Step::Advance);
    if run_tolerantly(cx, this, Hook::HasChildren)?.is_some_and(|answer| answer.to_bool()) {
        let mut walk = this.get_mut();
        let may_descend = walk.max_depth.is_none_or(|depth| walk.levels.len() <= depth);
        let step = match (walk.mode, may_descend) {
            (LEAVES_ONLY | CHILD_FIRST, true) => Some(Step::Descend),
            (SELF_FIRST, true) => Some(Step::YieldParent),
            (LEAVES_ONLY, false) => Some(Step::Advance),
            _ => None,
        };
        if let Some(step) = step {
            walk.plan(step);
            return Ok(false);
        }
    }
    run_tolerantly(cx, this, Hook::NextElement).map(|_| true)
}

fn descend(cx: &mut Context, this: Walker<'_>) -> Result {
    let Some(children) = run_tolerantly(cx, this, Hook::GetChildren)? else {
        this.get_mut().plan(Step::Advance);
        return Ok(());
    };
    let Some(children) = children.as_object().filter(|children| cx.is_instance(children, "RecursiveIterator")) else {
        let problem = "Objects returned by RecursiveIterator::getChildren() must implement RecursiveIterator";
        return Err(cx.error("UnexpectedValueException", problem));
    };
    let (children, mode) = (Inner::new(cx, children)?, this.get().mode);
    cx.reserve(1, size_of::<Inner>())?;
    this.get_mut().plan(if mode == CHILD_FIRST { Step::YieldParent } else { Step::Advance });
    this.get_mut().levels.push((children.clone(), Step::Examine));
    children.rewind(cx)?;
    run_tolerantly(cx, this, Hook::BeginChildren).map(drop)
}

/// Leaves the deepest level, unless that is the root.
fn ascend(this: Walker<'_>) -> bool {
    let levels = &mut this.get_mut().levels;
    levels.len() > 1 && levels.pop().is_some()
}

impl RecursiveIteratorIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Walker<'_>, iterator: &Object, mode: i64, flags: i64) -> Result {
        let root = root_of(cx, iterator)?;
        begin(cx, this, &root, mode, flags)
    }

    fn rewind(cx: &mut Context, this: Walker<'_>) -> Result {
        while ascend(this) {
            run(cx, this, Hook::EndChildren)?;
        }
        this.get_mut().plan(Step::Examine);
        deepest(cx, this)?.rewind(cx)?;
        if !std::mem::replace(&mut this.get_mut().is_under_way, true) {
            run(cx, this, Hook::BeginIteration)?;
        }
        Self::next(cx, this)
    }

    fn valid(cx: &mut Context, this: Walker<'_>) -> Result<bool> {
        deepest(cx, this)?;
        let depth = this.get().levels.len();
        for index in (0..depth).rev() {
            let level = this.get().levels.get(index).cloned();
            if level.map_or(Ok(false), |(level, _)| level.valid(cx))? {
                return Ok(true);
            }
        }
        if std::mem::take(&mut this.get_mut().is_under_way) {
            run(cx, this, Hook::EndIteration)?;
        }
        Ok(false)
    }

    fn key(cx: &mut Context, this: Walker<'_>) -> Result<Value> {
        deepest(cx, this)?.key(cx)
    }

    fn current(cx: &mut Context, this: Walker<'_>) -> Result<Value> {
        deepest(cx, this)?.current(cx)
    }

    fn next(cx: &mut Context, this: Walker<'_>) -> Result {
        loop {
            let (level, step) = deepest_level(cx, this)?;
            match step {
                Step::Advance => {
                    let outcome = level.next(cx);
                    tolerate(cx, this, outcome)?;
                    this.get_mut().plan(Step::Examine);
                }
                Step::Examine if level.valid(cx)? => {
                    if examine(cx, this)? {
                        return Ok(());
                    }
                }
                Step::Examine if this.get().levels.len() == 1 => return Ok(()),
                Step::Examine => {
                    run_tolerantly(cx, this, Hook::EndChildren)?;
                    ascend(this);
                }
                Step::YieldParent => {
                    let mode = this.get().mode;
                    this.get_mut().plan(if mode == SELF_FIRST { Step::Descend } else { Step::Advance });
                    return run(cx, this, Hook::NextElement).map(drop);
                }
                Step::Descend => descend(cx, this)?,
            }
        }
    }

    fn get_depth(cx: &mut Context, this: Walker<'_>) -> Result<i64> {
        deepest(cx, this).map(|_| this.get().levels.len() as i64 - 1)
    }

    fn get_sub_iterator(cx: &mut Context, this: Walker<'_>, level: Option<i64>) -> Result<Option<Object>> {
        let level = level.unwrap_or(Self::get_depth(cx, this)?);
        Ok(this.get().levels.get(level as usize).map(|(level, _)| level.object().clone()))
    }

    fn get_inner_iterator(cx: &mut Context, this: Walker<'_>) -> Result<Object> {
        Ok(deepest(cx, this)?.object().clone())
    }

    fn begin_iteration(_: &mut Context, _: Walker<'_>) -> Result {
        // This and the other notifications exist only to be overridden.
        Ok(())
    }

    fn call_has_children(cx: &mut Context, this: Walker<'_>) -> Result<bool> {
        Ok(deepest(cx, this)?.ask(cx, "hasChildren")?.to_bool())
    }

    fn call_get_children(cx: &mut Context, this: Walker<'_>) -> Result<Option<Object>> {
        Ok(deepest(cx, this)?.ask(cx, "getChildren")?.into_object())
    }

    fn set_max_depth(cx: &mut Context, this: Walker<'_>, max_depth: i64) -> Result {
        if max_depth < -1 {
            return Err(cx.argument_error(1, "must be greater than or equal to -1"));
        }
        this.get_mut().max_depth = usize::try_from(max_depth.min(i32::MAX.into())).ok();
        Ok(())
    }

    fn get_max_depth(_: &mut Context, this: Walker<'_>) -> Result<Option<i64>> {
        Ok(this.get().max_depth.map(|depth| depth as i64))
    }

    fn call(cx: &mut Context, this: Walker<'_>, name: &Str, arguments: &Array) -> Result<Value> {
        deepest(cx, this)?.forward(cx, this.object(), name, arguments)
    }
}
