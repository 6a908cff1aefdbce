//! The `PDORow` class: a row whose columns are both properties and elements.

use howdah_ext_api::linked::*;

howdah_ext_api::declarations!("lazy_row");

/// The state of a `PDORow`. Columns are scalars, so there is nothing to trace.
#[derive(Default)]
pub(crate) struct LazyRow {
    by_name: Array,
    by_position: Array,
}

impl NativeState for LazyRow {
    fn shown_properties(&self) -> Option<Array> {
        Some(self.by_name.clone())
    }
}

impl LazyRow {
    pub fn create(cx: &mut Context, sql: Str, by_name: Array, by_position: Array) -> Result<Object> {
        let class = cx.class("PDORow")?;
        let object = cx.instantiate(class)?;
        cx.restore_property(&object, &"queryString".into(), sql.into())?;
        object.state().map(|state| state.replace(Self { by_name, by_position }));
        Ok(object)
    }
}

impl PDORowMethods for Natives {
    fn offset_get(cx: &mut Context, this: This<'_, LazyRow>, offset: &Value) -> Result<Value> {
        let (name, row) = (offset.to_str(cx)?, this.get());
        Ok(row.by_position.get(&name).or_else(|| row.by_name.get(&name)).into())
    }

    fn offset_exists(cx: &mut Context, this: This<'_, LazyRow>, offset: &Value) -> Result<bool> {
        Ok(!Self::offset_get(cx, this, offset)?.is_null())
    }
}
