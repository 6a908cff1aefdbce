//! `LimitIterator`.

use howdah_ext_api::linked::*;

use super::decorator::{Decorator, Outer, attach, fetch, inner, restart, state, step};

howdah_ext_api::declarations!("iterators/limit");

/// The positions that are let through.
#[derive(Clone, Copy, Default)]
pub struct Window {
    offset: i64,
    count: Option<i64>,
}

impl Window {
    fn ends_after(self, position: i64) -> bool {
        self.count.is_none_or(|count| position.saturating_sub(self.offset) < count)
    }
}

fn is_inside(this: Outer<'_>) -> bool {
    this.get().window.ends_after(this.get().position)
}

impl LimitIteratorMethods for Natives {
    fn construct(cx: &mut Context, this: Outer<'_>, iterator: &Object, offset: i64, limit: i64) -> Result {
        if offset < 0 {
            return Err(cx.argument_error(2, "must be greater than or equal to 0"));
        }
        if limit < -1 {
            return Err(cx.argument_error(3, "must be greater than or equal to -1"));
        }
        attach(cx, this, iterator)?;
        this.get_mut().window = Window { offset, count: (limit >= 0).then_some(limit) };
        Ok(())
    }

    fn rewind(cx: &mut Context, this: Outer<'_>) -> Result {
        restart(cx, this)?;
        let offset = this.get().window.offset;
        Self::seek(cx, this, offset).map(drop)
    }

    fn valid(cx: &mut Context, this: Outer<'_>) -> Result<bool> {
        let has_element = state(cx, this)?.element.is_some();
        Ok(has_element && is_inside(this))
    }

    fn next(cx: &mut Context, this: Outer<'_>) -> Result {
        step(cx, this)?;
        if is_inside(this) { fetch(cx, this).map(drop) } else { Ok(()) }
    }

    fn seek(cx: &mut Context, this: Outer<'_>, offset: i64) -> Result<i64> {
        let (inner, window, position) = (inner(cx, this)?, this.get().window, this.get().position);
        this.get_mut().element = None;
        if offset < window.offset || !window.ends_after(offset) {
            let problem = match window.count.filter(|_| offset >= window.offset) {
                Some(count) => cat!("behind offset ", window.offset, " plus count ", count),
                None => cat!("below the offset ", window.offset),
            };
            return Err(cx.error("OutOfBoundsException", cat!("Cannot seek to ", offset, " which is ", problem)));
        }
        if offset != position && cx.is_instance(inner.object(), "SeekableIterator") {
            cx.call_method(inner.object(), "seek", &[offset.into()])?;
            this.get_mut().position = offset;
            fetch(cx, this)?;
            return Ok(offset);
        }
        if offset < position {
            restart(cx, this)?;
        }
        while this.get().position < offset && inner.valid(cx)? {
            step(cx, this)?;
        }
        if inner.valid(cx)? {
            fetch(cx, this)?;
        }
        Self::get_position(cx, this)
    }

    fn get_position(cx: &mut Context, this: Outer<'_>) -> Result<i64> {
        Ok(state(cx, this)?.position)
    }
}
