//! The URL rewriter, as scripts and output buffers call it.

use howdah_ext_api::linked::{Context, Result, Str};

use super::Purpose;

howdah_ext_api::declarations!("rewriter/functions");

impl Functions for Natives {
    fn output_add_rewrite_var(cx: &mut Context, name: &Str, value: &Str) -> Result<bool> {
        Purpose::Variables.add(cx, name, value).map(|()| true)
    }

    fn output_reset_rewrite_vars(cx: &mut Context) -> Result<bool> {
        Purpose::Variables.clear(cx);
        Ok(true)
    }

    fn rewrite_variables(cx: &mut Context, chunk: &Str, _phase: i64) -> Result<Str> {
        Purpose::Variables.rewrite(cx, chunk)
    }

    fn rewrite_session(cx: &mut Context, chunk: &Str, _phase: i64) -> Result<Str> {
        Purpose::Session.rewrite(cx, chunk)
    }
}
