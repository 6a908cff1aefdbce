//! Loads the sample extensions and the probe from their `.so` files, and runs scripts on them.

mod api;
mod direct;
mod loading;
mod machine;
mod resources;
