//! Which PCRE2 this is.

use howdah_ext_api::linked::{Context, Result, Value};

use crate::binding;

howdah_ext_api::declarations!("version");

impl Constants for Natives {
    fn pcre_version(_: &mut Context) -> Result<Value> {
        Ok(binding::version().into())
    }

    fn pcre_version_major(_: &mut Context) -> Result<Value> {
        Ok(version_part(0))
    }

    fn pcre_version_minor(_: &mut Context) -> Result<Value> {
        Ok(version_part(1))
    }

    fn pcre_jit_support(_: &mut Context) -> Result<Value> {
        Ok(binding::has_jit().into())
    }
}

fn version_part(index: usize) -> Value {
    Value::from(binding::version().split(|byte| b". ".contains(byte)).nth(index)).to_int_silently().into()
}
