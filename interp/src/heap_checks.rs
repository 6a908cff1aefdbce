//! The `Heap.*` settings, which turn rare faults in counting into ones that a test sees.

use std::collections::BTreeMap;
use std::mem;

use howdah_ext_api::is_on;
use howdah_value::heap::{self, Collection, needs};

use crate::Vm;
use crate::lifecycle::{cancel_destructors, live_objects};

impl Vm {
    fn is_configured_on(&self, name: &str) -> bool {
        self.configured(name.as_bytes()).is_some_and(|value| is_on(&value))
    }

    pub(crate) fn start_heap_checks(&mut self) {
        if self.is_configured_on("Heap.CollectAlways") {
            self.request.settings.collects_always = true;
            heap::request(needs::COLLECTION);
        }
    }

    pub(crate) fn reports_leaks(&self) -> bool {
        self.is_configured_on("Heap.ReportLeaks")
    }

    /// Lets go of all that the request holds, and describes on standard error whatever is still alive.
    pub(crate) fn report_leaks(&mut self) {
        cancel_destructors();
        self.request.release_cells();
        self.request.clear_cells();
        drop(mem::take(&mut self.request));
        cancel_destructors();
        while heap::take_errand().is_some() || !matches!(heap::collect_cycles(), Collection::Freed(0)) {
            cancel_destructors();
        }
        let bytes = heap::usage().used;
        if bytes > 0 {
            let mut objects = BTreeMap::<String, usize>::new();
            for object in live_objects() {
                *objects.entry(object.display_name().escape_ascii().to_string()).or_default() += 1;
            }
            self.write_standard_error(format!("Leaked {bytes} bytes. Objects: {objects:?}\n").as_bytes());
        }
    }
}
