//! An extension whose functions do next to nothing, so that `compare.php` measures the calls alone. None is `#[Pure]`.

#![forbid(unsafe_code)]

use howdah_ext_api::loadable::*;

howdah_ext_api::declarations!("lib");
howdah_ext_api::loadable_extension!();

#[derive(Default)]
struct Cursor {
    position: i64,
}

impl NativeState for Cursor {}

impl ResourceType for Cursor {
    const NAME: &'static str = "cursor";
}

impl Functions for Natives {
    fn calls_fdiv(_: &mut Context, dividend: f64, divisor: f64) -> Result<f64> {
        Ok(dividend / divisor)
    }

    fn calls_last_byte(_: &mut Context, text: &Str) -> Result<i64> {
        Ok(text.last().map_or(0, |&byte| byte.into()))
    }

    fn calls_count(_: &mut Context, values: &Array) -> Result<i64> {
        Ok(values.len() as i64)
    }

    fn calls_open(_: &mut Context) -> Result<Value> {
        Ok(Resource::new(Cursor::default()).into())
    }

    #[inline(always)]
    fn calls_tell(cx: &mut Context, cursor: &Value) -> Result<i64> {
        Ok(cx.resource_argument::<Cursor>(1, cursor)?.borrow().position)
    }
}

impl CallsCursorMethods for Natives {
    #[inline(always)]
    fn tell(_: &mut Context, this: This<'_, Cursor>) -> Result<i64> {
        Ok(this.get().position)
    }
}
