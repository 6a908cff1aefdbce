//! A sample extension: native classes with instance state, class state, accessors and an override.
//!
//! `lib.php` declares them. This crate knows nothing of the interpreter.
//!
//! ```sh
//! cargo build -p howdah-ext-counter
//! howdah -d extension=target/debug/libhowdah_ext_counter.so -r 'echo new Counter(1)->addTwice(3);'
//! ```

#![forbid(unsafe_code)]

use std::cell::RefCell;

use howdah_ext_api::loadable::{Context, NativeState, Result, This};

howdah_ext_api::declarations!("lib");
howdah_ext_api::loadable_extension!();

/// Lives in each object.
#[derive(Clone, Default)]
struct Counter {
    total: i64,
}

impl NativeState for Counter {
    fn duplicate(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn compare(&self, other: &Self) -> Option<i32> {
        Some(self.total.cmp(&other.total) as i32)
    }
}

/// Lives once in each request.
#[derive(Default)]
struct CounterClass {
    created: i64,
}

impl CounterMethods for Natives {
    fn construct(cx: &mut Context, this: This<'_, Counter>, total: i64) -> Result {
        cx.class_state::<CounterClass>().borrow_mut().created += 1;
        Self::set_total(cx, this, total)
    }

    fn get_total(_: &mut Context, this: This<'_, Counter>) -> Result<i64> {
        Ok(this.get().total)
    }

    fn set_total(_: &mut Context, this: This<'_, Counter>, total: i64) -> Result {
        this.get_mut().total = total;
        Ok(())
    }

    fn add(cx: &mut Context, this: This<'_, Counter>, step: i64) -> Result<i64> {
        let total = this.get().total.checked_add(step);
        let total = total.ok_or_else(|| cx.error("ArithmeticError", "The counter has overflowed"))?;
        this.get_mut().total = total;
        Ok(total)
    }

    fn created(_: &mut Context, class: &RefCell<CounterClass>) -> Result<i64> {
        Ok(class.borrow().created)
    }
}

impl CountdownMethods for Natives {
    fn add(_: &mut Context, this: This<'_, Counter>, step: i64) -> Result<i64> {
        let mut counter = this.get_mut();
        counter.total = counter.total.saturating_sub(step).max(0);
        Ok(counter.total)
    }
}
