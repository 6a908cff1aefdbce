//! A sample extension: a call optimizer in `optimizers/`, which has calls go straight to the C function in `c/`.
//!
//! ```sh
//! cargo build -p howdah-ext-pi
//! howdah -d extension=pi -r 'echo calculate_pi(1000);'
//! ```

#![forbid(unsafe_code)]

use howdah_ext_api::loadable::{Context, Result};

howdah_ext_api::declarations!("lib");
howdah_ext_api::loadable_extension!();

impl Functions for Natives {
    /// Serves the calls that the compiler cannot see, such as those of a callable.
    fn calculate_pi(cx: &mut Context, terms: i64) -> Result<f64> {
        Self::my_calculate_pi(cx, terms)
    }
}
