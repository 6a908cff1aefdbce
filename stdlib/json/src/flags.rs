//! The `JSON_*` options.

bitflags::bitflags! {
    /// The first two bits mean one thing in encoding and another in decoding.
    #[derive(Clone, Copy)]
    pub(crate) struct Flags: i64 {
        const OBJECT_AS_ARRAY = 1;
        const BIGINT_AS_STRING = 1 << 1;
        const HEX_TAG = 1;
        const HEX_AMP = 1 << 1;
        const HEX_APOS = 1 << 2;
        const HEX_QUOT = 1 << 3;
        const FORCE_OBJECT = 1 << 4;
        const NUMERIC_CHECK = 1 << 5;
        const UNESCAPED_SLASHES = 1 << 6;
        const PRETTY_PRINT = 1 << 7;
        const UNESCAPED_UNICODE = 1 << 8;
        const PARTIAL_OUTPUT_ON_ERROR = 1 << 9;
        const PRESERVE_ZERO_FRACTION = 1 << 10;
        const UNESCAPED_LINE_TERMINATORS = 1 << 11;
        const INVALID_UTF8_IGNORE = 1 << 20;
        const INVALID_UTF8_SUBSTITUTE = 1 << 21;
        const THROW_ON_ERROR = 1 << 22;
    }
}
