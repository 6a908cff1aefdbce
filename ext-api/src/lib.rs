#![doc = include_str!("../README.md")]

pub mod abi;
pub mod linked;
pub mod loadable;
mod tags;
mod this;
mod wording;
mod words;

pub use wording::{is_on, reason};

/// Defines `struct Natives`, and the traits to implement on it, from the PHP file `src/NAME.php`.
#[macro_export]
macro_rules! declarations {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/declarations/", $name, ".rs"));
    };
}

/// Defines `pub static EXTENSION`, the tables of a crate that is linked into the host.
#[macro_export]
macro_rules! linked_extension {
    () => {
        include!(concat!(env!("OUT_DIR"), "/extension.rs"));
    };
}

/// Wraps a generated thunk in a function that the host can call.
#[doc(hidden)]
#[macro_export]
macro_rules! native {
    ($thunk:expr) => {{
        use $crate::loadable::thunk::{Native, Outcome, RSlice, guard};
        use $crate::loadable::{Context, Value};

        extern "C" fn native(cx: &mut Context, this: &Value, arguments: RSlice<'_, Value>) -> Outcome {
            guard(cx, |cx| $thunk(cx, this, arguments.as_slice()))
        }
        Native(native)
    }};
}

/// Wraps a generated thunk in an [`abi::Direct`] entry. The thunk is inlined, and its checks of known tags fold away.
#[doc(hidden)]
#[macro_export]
macro_rules! direct {
    (variadic, $thunk:path, $signature:literal, $unbox:ident($($word:ident),*)) => {{
        use $crate::abi::{Context, Direct, Outcome};
        use $crate::linked::Value;
        use $crate::linked::thunk::{run_direct, words};

        unsafe extern "C" fn entry(cx: &mut Context, $($word: u64,)* first: *const Value, count: usize) -> Outcome {
            // SAFETY: the host made the context, passes what the signature says, and keeps each value's count.
            unsafe {
                let this = ::std::mem::ManuallyDrop::new(words::$unbox($($word),*));
                run_direct(cx, |cx| $thunk(cx, &this, ::std::slice::from_raw_parts(first, count)))
            }
        }
        // SAFETY: the generator writes the signature and the parameters from one list.
        unsafe { Direct::new($signature, entry as *const ()) }
    }};
    ($backend:ident, $thunk:path, $signature:literal, $($unbox:ident($($word:ident),*)),*) => {{
        use $crate::abi::{Context, Direct, Outcome};
        use $crate::$backend::thunk::{run_direct, words};

        unsafe extern "C" fn entry(cx: &mut Context $($(, $word: u64)*)*) -> Outcome {
            // SAFETY: the caller passes what the signature says, and keeps each value's count.
            let values = ::std::mem::ManuallyDrop::new(unsafe { [$(words::$unbox($($word),*)),*] });
            // SAFETY: the host made the context.
            #[allow(unused_unsafe)]
            unsafe { run_direct(cx, |cx| $thunk(cx, &values[0], &values[1..])) }
        }
        // SAFETY: the generator writes the signature and the parameters from one list.
        unsafe { Direct::new($signature, entry as *const ()) }
    }};
}

/// Declares a function of an extension's C sources, which were compiled against the same prototype.
#[doc(hidden)]
#[macro_export]
macro_rules! c_function {
    ($symbol:literal, ($($parameter:ty),*) -> $result:ty, $($argument:expr),*) => {{
        unsafe extern "C" {
            #[link_name = $symbol]
            fn function($(_: $parameter),*) -> $result;
        }
        // SAFETY: each pointer comes with its length, and outlives the call. The C code is its author's to vouch for.
        unsafe { function($($argument),*) }
    }};
}

/// Makes a `cdylib` crate an extension that Howdah can load: it exports the entry point and the manifest.
///
/// An extension with settings or hooks gives it the path, from the crate's root, of its [`loadable::Lifecycle`].
#[macro_export]
macro_rules! loadable_extension {
    () => {
        $crate::loadable_extension!(@with ());
    };
    ($($lifecycle:ident)::+) => {
        $crate::loadable_extension!(@with super::$($lifecycle)::+);
    };
    (@with $lifecycle:ty) => {
        mod entry_point {
            use $crate::abi::{HostTableRef, Manifest, Registry, Root, Version};
            use $crate::loadable::thunk::write_records;
            use $crate::loadable::{Lifecycle, Setting};

            include!(concat!(env!("OUT_DIR"), "/extension.rs"));
            const SETTINGS: &[Setting] = <$lifecycle as Lifecycle>::SETTINGS;
            const RECORDS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/manifest"));

            #[unsafe(no_mangle)]
            #[unsafe(link_section = ".howdah")]
            static HOWDAH_MANIFEST: Manifest<[u8; write_records::<0>(RECORDS, SETTINGS).1]> =
                Manifest { version: Version::CURRENT, records: write_records(RECORDS, SETTINGS).0 };

            const DECLARATIONS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/declared"));

            #[unsafe(no_mangle)]
            #[unsafe(link_section = ".howdah.declarations")]
            static HOWDAH_DECLARATIONS: [u8; DECLARATIONS.len()] = *DECLARATIONS.first_chunk().unwrap();

            #[unsafe(no_mangle)]
            static HOWDAH_EXTENSION: Root = Root::new(initialize);

            extern "C" fn initialize(host: HostTableRef, registry: &mut Registry) {
                $crate::loadable::thunk::connect(host);
                register(registry);
                registry.add_lifecycle::<$lifecycle>();
            }
        }
    };
}
