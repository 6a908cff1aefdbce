//! Functions for machine code to call.

use std::cell::Cell;

use howdah_ext_api::loadable::*;

howdah_ext_api::declarations!("direct");

thread_local!(static HALVINGS: Cell<i64> = const { Cell::new(0) });

impl Functions for Natives {
    fn join(
        _: &mut Context,
        int: i64,
        float: f64,
        bool: bool,
        text: &Str,
        array: Option<&Array>,
        last: i64,
    ) -> Result<Str> {
        let (text, length) = (text.escape_ascii(), array.map(Array::len));
        Ok(format!("{int} {float} {bool} {text} {length:?} {last}").as_str().into())
    }

    fn relay(cx: &mut Context, value: &Value, warns: bool) -> Result<Value> {
        if warns {
            cx.warn("as asked")?;
        }
        Ok(value.clone())
    }

    fn halve(cx: &mut Context, even: i64) -> Result<i64> {
        HALVINGS.set(HALVINGS.get() + 1);
        if even % 2 != 0 {
            cx.warn("rounded")?;
        }
        Ok(even / 2)
    }

    fn halvings(_: &mut Context) -> Result<i64> {
        Ok(HALVINGS.take())
    }
}
