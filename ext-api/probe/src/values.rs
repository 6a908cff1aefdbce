//! Arguments, results and arrays.

use howdah_ext_api::loadable::*;

howdah_ext_api::declarations!("values");

impl Constants for Natives {
    fn supplied(cx: &mut Context) -> Result<Value> {
        Ok(Array::from_iter([cx.constant(b"Probe\\ANSWER")?, cx.constant(b"Probe\\MISSING")?]).into())
    }
}

impl SuitMethods for Natives {
    fn shout(cx: &mut Context, this: &Object) -> Result<Str> {
        Ok(Str::new(&cx.get_property(this, b"name", None)?.to_str(cx)?.to_ascii_uppercase()))
    }
}

impl Functions for Natives {
    fn describe(
        cx: &mut Context,
        int: i64,
        float: f64,
        string: Option<&Str>,
        bool: Option<bool>,
        rest: &[Value],
    ) -> Result<Str> {
        let (string, tags): (_, Vec<_>) = (string.and_then(Str::as_utf8), rest.iter().map(Value::tag).collect());
        Ok(Str::from(&*format!("{}: {int} {float:?} {string:?} {bool:?} {tags:?}", cx.argument_count())))
    }

    fn position(cx: &mut Context, haystack: &Str, needle: &Str) -> Result<Option<i64>> {
        if needle.is_empty() {
            return Err(cx.argument_error(2, "must not be empty"));
        }
        Ok(haystack.windows(needle.len()).position(|window| window == &needle[..]).map(|index| index as i64))
    }

    fn increment(cx: &mut Context, number: &Ref, previous: Option<&Ref>) -> Result {
        let old = number.get().to_int(cx)?;
        cx.assign(number, old.wrapping_add(1).into())?;
        previous.map_or(Ok(()), |previous| cx.assign(previous, old.into()))
    }

    fn named(cx: &mut Context, _: &[Value]) -> Result<Option<Array>> {
        Ok(cx.named_arguments())
    }

    fn flip(cx: &mut Context, array: &Array) -> Result<Array> {
        let mut flipped = Array::new();
        for (key, value) in array {
            flipped.set(Key::of(&value).ok_or_else(|| cx.argument_type_error(1, "key[]", &value))?, key);
        }
        Ok(flipped)
    }

    fn squares(cx: &mut Context, count: i64) -> Result<Array> {
        cx.reserve(count.max(0) as usize, size_of::<Value>())?;
        Ok((0..count).map(|number| number * number).collect())
    }

    fn rotate(_: &mut Context, array: &Array, key: &Value) -> Result<Array> {
        let mut array = array.clone();
        if let Some(value) = Key::of(key).filter(|&key| array.contains_key(key)).and_then(|key| array.remove(key)) {
            array.push(value);
        }
        Ok(array)
    }

    fn casts(cx: &mut Context, value: &Value) -> Result<Array> {
        let (int, float, string, array) =
            (value.to_int(cx)?, value.to_float(cx)?, value.to_str(cx)?, value.to_array(cx)?);
        Ok(Array::from_iter::<[Value; _]>([
            value.to_bool().into(),
            int.into(),
            float.into(),
            string.into(),
            array.into(),
        ]))
    }

    fn comparisons(cx: &mut Context, left: &Value, right: &Value) -> Result<Array> {
        let (order, equal, identical) = (left.compare(right, cx)?, left.equals(right, cx)?, left.identical(right, cx)?);
        Ok(Array::from_iter::<[Value; _]>([order.into(), equal.into(), identical.into()]))
    }
}
