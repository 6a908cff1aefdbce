//! A sample extension: an observer of calls and lines.
//!
//! ```sh
//! cargo build -p howdah-ext-trace
//! howdah -d extension=trace examples/hello.php
//! ```

#![forbid(unsafe_code)]

use howdah_ext_api::loadable::{Context, Result, Str, cat};

howdah_ext_api::declarations!("lib");
howdah_ext_api::loadable_extension!();

/// How many calls are under way.
#[derive(Default)]
struct Depth(usize);

fn print(cx: &mut Context, text: &[u8]) -> Result {
    let indent = "  ".repeat(cx.request_state::<Depth>().0);
    cx.echo(&cat!(indent, text, "\n"))
}

impl TraceMethods for Natives {
    fn enter(cx: &mut Context, function: &Str) -> Result {
        let printed = print(cx, &cat!("-> ", function));
        cx.request_state::<Depth>().0 += 1;
        printed
    }

    fn leave(cx: &mut Context, function: &Str) -> Result {
        let Depth(depth) = cx.request_state();
        *depth = depth.saturating_sub(1);
        print(cx, &cat!("<- ", function))
    }

    fn line(cx: &mut Context, file: &Str, line: i64) -> Result {
        print(cx, &cat!(file, ":", line))
    }
}
