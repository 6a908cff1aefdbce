#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

use howdah_bytecode::Unit;
use howdah_ext_api::linked::{Extension, Kind, NativeFn, ScriptDecoder, SourceWrappers};
use howdah_interp::{Builtin, Library, Moment, SettingReview};

/// Every builtin that is linked into the host.
#[derive(Clone, Copy, Debug, Default)]
pub struct StandardLibrary;

/// A start and a length. The index holds these in place of pointers, which would be relocated at each start-up.
#[derive(Clone, Copy)]
struct Span(u32, u32);

impl Span {
    fn of(self, bytes: &'static [u8]) -> &'static [u8] {
        &bytes[self.0 as usize..][..self.1 as usize]
    }
}

/// One declaration. Each table of them is sorted by name.
struct Entry {
    name: Span,
    unit: Span,
    natives: u16,
    extension: u16,
    /// Its place among the declarations in the sources.
    rank: u16,
}

static NAMES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/names"));
static UNITS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/units"));
include!(concat!(env!("OUT_DIR"), "/index.rs"));

fn table(kind: Kind) -> &'static [Entry] {
    match kind {
        Kind::Function => FUNCTIONS,
        Kind::Class => CLASSES,
        Kind::Constant => CONSTANTS,
    }
}

fn entry(kind: Kind, name: &[u8]) -> Option<&'static Entry> {
    let table = table(kind);
    table.binary_search_by(|entry| entry.name.of(NAMES).cmp(name)).ok().map(|index| &table[index])
}

impl Library for StandardLibrary {
    fn find(&self, kind: Kind, name: &[u8]) -> Option<Builtin> {
        entry(kind, name).map(|entry| Builtin {
            unit: Unit::decode(entry.unit.of(UNITS)).expect("the build script encoded this unit"),
            natives: NATIVES[usize::from(entry.natives)],
            extension_name: EXTENSION_NAMES[usize::from(entry.extension)],
        })
    }

    fn contains(&self, kind: Kind, name: &[u8]) -> bool {
        entry(kind, name).is_some()
    }

    fn names(&self, kind: Kind) -> Vec<&[u8]> {
        let mut entries: Vec<_> = table(kind).iter().collect();
        // As PHP lists them: the core's first, and each extension's together.
        entries.sort_by_key(|entry| {
            (EXTENSION_NAMES[usize::from(entry.extension)] != "Core", entry.extension, entry.rank)
        });
        entries.into_iter().map(|entry| entry.name.of(NAMES)).collect()
    }

    fn source_wrappers(&self) -> Option<&'static SourceWrappers> {
        Some(&howdah_stdlib_files::SOURCE_WRAPPERS)
    }

    fn setting_review(&self, name: &str) -> Option<SettingReview> {
        match name {
            "date.timezone" => Some(howdah_stdlib_date::review_setting),
            "zlib.output_compression" => Some(howdah_stdlib_zlib::review_setting),
            _ if name.starts_with("session.") => Some(howdah_stdlib_session::review_setting),
            _ if name.starts_with("iconv.") => Some(howdah_stdlib_iconv::review_setting),
            _ => howdah_stdlib_mbstring::is_reviewed(name).then_some(howdah_stdlib_mbstring::review_setting),
        }
    }

    fn script_decoder(&self) -> Option<ScriptDecoder> {
        Some(howdah_stdlib_mbstring::decode_script)
    }

    fn hook(&self, moment: Moment) -> Option<NativeFn> {
        Some(match moment {
            Moment::RequestStart => &|cx, _, _| {
                howdah_stdlib_mbstring::start_request(cx)?;
                howdah_stdlib_core::start_output_handler(cx)?;
                howdah_stdlib_zlib::start_request(cx)?;
                howdah_stdlib_session::start_request(cx).map(Into::into)
            },
            Moment::RequestEnd => &|cx, _, _| howdah_stdlib_session::end_request(cx).map(Into::into),
        })
    }

    fn extension_names(&self) -> Vec<&str> {
        EXTENSION_NAMES.to_vec()
    }
}
