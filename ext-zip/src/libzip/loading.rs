//! Opens libzip when it is first called, so that the workspace builds on a machine without it.

use std::sync::LazyLock;

use libloading::Library;

/// Distributions give the same interface either name.
const FILE_NAMES: [&str; 2] = ["libzip.so.5", "libzip.so.4"];

/// A function of libzip. If there is none it panics, which a script gets as an `Error`.
///
/// # Safety
/// `F` must be the function's type.
pub(super) unsafe fn function<F: Copy>(name: &str) -> F {
    static LIBRARY: LazyLock<Option<Library>> = LazyLock::new(|| {
        // SAFETY: opening libzip has no preconditions.
        FILE_NAMES.iter().find_map(|name| unsafe { Library::new(name) }.ok())
    });
    // SAFETY: as the caller promises, and the library is never closed.
    let found = LIBRARY.as_ref().and_then(|library| unsafe { library.get::<F>(name.as_bytes()) }.ok());
    *found.expect("the zip extension needs libzip 1.7 or later to be installed")
}

/// Stands for an `extern "C"` block.
macro_rules! imports {
    ($(fn $name:ident($($parameter:ident: $type:ty),* $(,)?) $(-> $result:ty)?;)*) => {$(
        unsafe fn $name($($parameter: $type),*) $(-> $result)? {
            // SAFETY: the declaration is libzip's, and the caller keeps its contract.
            unsafe { loading::function::<unsafe extern "C" fn($($type),*) $(-> $result)?>(stringify!($name))($($parameter),*) }
        }
    )*};
}
pub(super) use imports;
