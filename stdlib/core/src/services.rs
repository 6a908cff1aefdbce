//! What extensions offer one another.

use howdah_ext_api::linked::{Array, Context, Result, Str};
use howdah_interp::Vm;

howdah_ext_api::declarations!("services");

impl Functions for Natives {
    fn services(cx: &mut Context, kind: &Str) -> Result<Array> {
        let mut classes = Array::new();
        for service in Vm::of(cx).services(kind) {
            if classes.get(service.name).is_none() {
                classes.set(service.name, service.class);
            }
        }
        Ok(classes)
    }
}
