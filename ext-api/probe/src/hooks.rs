//! Settings, and hooks that speak when `probe.greeting` is set.

use howdah_ext_api::loadable::*;

pub(crate) struct Probe;

impl Lifecycle for Probe {
    const SETTINGS: &'static [Setting] = &[
        Setting { name: "probe.greeting", default: None, access: Access::All },
        Setting { name: "probe.fixed", default: Some("7"), access: Access::System },
    ];

    /// A test makes the load fail by changing this text in a copy of the file.
    fn load() -> std::result::Result<(), String> {
        let state = std::hint::black_box("the probe is ready");
        if state.ends_with("ready") { Ok(()) } else { Err(state.into()) }
    }

    fn start_request(cx: &mut Context) -> Result {
        greet(cx, "start")
    }

    fn end_request(cx: &mut Context) -> Result {
        greet(cx, "end")
    }

    fn end_process() {
        if let Ok(farewell) = std::env::var("PROBE_FAREWELL") {
            println!("{farewell}");
        }
    }
}

fn greet(cx: &mut Context, moment: &str) -> Result {
    cx.setting("probe.greeting").map_or(Ok(()), |greeting| cx.echo(&cat!("[", greeting, " at the ", moment, "]")))
}
