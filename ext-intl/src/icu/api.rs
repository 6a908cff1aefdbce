//! ICU's objects and functions, under ICU's names. Enumerations are integers, and a `UBool` argument is a `bool`.

use std::cell::UnsafeCell;
use std::ffi::{CStr, CString, c_char};
use std::ptr::NonNull;

use super::{Handle, Owned, ParseError, Returned, Status, length};

macro_rules! handles {
    ($($name:ident: $close:ident),* $(,)?) => {$(
        #[repr(C)]
        pub(crate) struct $name(UnsafeCell<[u8; 0]>);

        impl Handle for $name {
            unsafe fn close(object: NonNull<Self>) {
                icu!(fn $close(object: NonNull<$name>););
                $close(object);
            }
        }
    )*};
}

handles! {
    Breaks: ubrk_close,
    Bundle: ures_close,
    Calendar: ucal_close,
    Collator: ucol_close,
    Converter: ucnv_close,
    DateFormat: udat_close,
    Enumeration: uenum_close,
    FormattedNumber: unumf_closeResult,
    Idna: uidna_close,
    NumberFormat: unum_close,
    PatternGenerator: udatpg_close,
    PluralRules: uplrules_close,
    Search: usearch_close,
    SkeletonFormat: unumf_close,
    Text: utext_close,
    Transliterator: utrans_close,
}

/// ICU keeps these for good.
#[repr(C)]
pub(crate) struct Normalizer([u8; 0]);

impl Returned for Option<&'static Normalizer> {
    type Raw = Self;

    unsafe fn adopt(raw: Self) -> Self {
        raw
    }
}

/// A `UIDNAInfo`.
#[repr(C)]
pub(crate) struct IdnaInfo {
    size: i16,
    pub(crate) is_transitional_different: u8,
    reserved_byte: u8,
    pub(crate) errors: u32,
    reserved: [i32; 2],
}

impl Default for IdnaInfo {
    fn default() -> Self {
        Self {
            size: size_of::<Self>() as i16,
            is_transitional_different: 0,
            reserved_byte: 0,
            errors: 0,
            reserved: [0; 2],
        }
    }
}

type New<T> = Option<Owned<T>>;
type Name = Option<CString>;
/// A pointer that is always null.
type Absent = Option<&'static Never>;

pub(crate) enum Never {}

icu! {
    pub(crate) fn u_errorName(status: Status) -> Name;
    pub(crate) fn u_getVersion(version: &mut [u8; 4]);
    pub(crate) fn u_getDataVersion(version: &mut [u8; 4], status: &mut Status);
    pub(crate) fn u_getUnicodeVersion(version: &mut [u8; 4]);
    pub(crate) fn uenum_next(names: &Enumeration, size: Option<&mut i32>, status: &mut Status) -> Name;

    pub(crate) fn unorm2_getInstance(
        package: Option<&CStr>, name: &CStr, mode: i32, status: &mut Status
    ) -> Option<&'static Normalizer>;
    pub(crate) fn unorm2_normalize(form: &Normalizer, text: &[u16], out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn unorm2_isNormalized(form: &Normalizer, text: &[u16], status: &mut Status) -> bool;
    pub(crate) fn unorm2_getRawDecomposition(form: &Normalizer, code: i32, out: &mut [u16], status: &mut Status) -> i32;

    pub(crate) fn uidna_openUTS46(options: u32, status: &mut Status) -> New<Idna>;
    pub(crate) fn uidna_nameToASCII_UTF8(
        idna: &Idna, name: &[u8], out: &mut [u8], info: &mut IdnaInfo, status: &mut Status
    ) -> i32;
    pub(crate) fn uidna_nameToUnicodeUTF8(
        idna: &Idna, name: &[u8], out: &mut [u8], info: &mut IdnaInfo, status: &mut Status
    ) -> i32;

    pub(crate) fn uloc_getDefault() -> Name;
    pub(crate) fn uloc_getLanguage(locale: &CStr, out: &mut [u8], status: &mut Status) -> i32;
    pub(crate) fn uloc_getScript(locale: &CStr, out: &mut [u8], status: &mut Status) -> i32;
    pub(crate) fn uloc_getCountry(locale: &CStr, out: &mut [u8], status: &mut Status) -> i32;
    pub(crate) fn uloc_getVariant(locale: &CStr, out: &mut [u8], status: &mut Status) -> i32;
    pub(crate) fn uloc_canonicalize(locale: &CStr, out: &mut [u8], status: &mut Status) -> i32;
    pub(crate) fn uloc_addLikelySubtags(locale: &CStr, out: &mut [u8], status: &mut Status) -> i32;
    pub(crate) fn uloc_minimizeSubtags(locale: &CStr, out: &mut [u8], status: &mut Status) -> i32;
    pub(crate) fn uloc_getISO3Language(locale: &CStr) -> Name;
    pub(crate) fn uloc_isRightToLeft(locale: &CStr) -> bool;
    pub(crate) fn uloc_openKeywords(locale: &CStr, status: &mut Status) -> New<Enumeration>;
    pub(crate) fn uloc_getKeywordValue(locale: &CStr, keyword: &CStr, out: &mut [u8], status: &mut Status) -> i32;
    pub(crate) fn uloc_getDisplayName(locale: &CStr, shown_in: &CStr, out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn uloc_getDisplayLanguage(locale: &CStr, shown_in: &CStr, out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn uloc_getDisplayScript(locale: &CStr, shown_in: &CStr, out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn uloc_getDisplayCountry(locale: &CStr, shown_in: &CStr, out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn uloc_getDisplayVariant(locale: &CStr, shown_in: &CStr, out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn uloc_acceptLanguageFromHTTP(
        out: &mut [u8], verdict: &mut i32, header: &CStr, available: &Enumeration, status: &mut Status
    ) -> i32;

    pub(crate) fn ucol_open(locale: &CStr, status: &mut Status) -> New<Collator>;
    pub(crate) fn ucol_strcoll(collator: &Collator, left: &[u16], right: &[u16]) -> i32;
    pub(crate) fn ucol_getSortKey(collator: &Collator, text: &[u16], out: &mut [u8]) -> i32;
    pub(crate) fn ucol_getAttribute(collator: &Collator, attribute: i32, status: &mut Status) -> i32;
    pub(crate) fn ucol_setAttribute(collator: &Collator, attribute: i32, value: i32, status: &mut Status);
    pub(crate) fn ucol_getLocaleByType(collator: &Collator, kind: i32, status: &mut Status) -> Name;

    pub(crate) fn unum_open(
        style: i32, pattern: &[u16], locale: &CStr, error: &mut ParseError, status: &mut Status
    ) -> New<NumberFormat>;
    pub(crate) fn unum_clone(format: &NumberFormat, status: &mut Status) -> New<NumberFormat>;
    pub(crate) fn unum_formatInt64(
        format: &NumberFormat, number: i64, out: &mut [u16], field: Absent, status: &mut Status
    ) -> i32;
    pub(crate) fn unum_formatDouble(
        format: &NumberFormat, number: f64, out: &mut [u16], field: Absent, status: &mut Status
    ) -> i32;
    pub(crate) fn unum_formatDoubleCurrency(
        format: &NumberFormat, number: f64, currency: &[u16; 4], out: &mut [u16], field: Absent, status: &mut Status
    ) -> i32;
    pub(crate) fn unum_parse(format: &NumberFormat, text: &[u16], position: &mut i32, status: &mut Status) -> i32;
    pub(crate) fn unum_parseInt64(format: &NumberFormat, text: &[u16], position: &mut i32, status: &mut Status) -> i64;
    pub(crate) fn unum_parseDouble(format: &NumberFormat, text: &[u16], position: &mut i32, status: &mut Status) -> f64;
    pub(crate) fn unum_parseDoubleCurrency(
        format: &NumberFormat, text: &[u16], position: &mut i32, currency: &mut [u16; 4], status: &mut Status
    ) -> f64;
    pub(crate) fn unum_getAttribute(format: &NumberFormat, attribute: i32) -> i32;
    pub(crate) fn unum_setAttribute(format: &NumberFormat, attribute: i32, value: i32);
    pub(crate) fn unum_getDoubleAttribute(format: &NumberFormat, attribute: i32) -> f64;
    pub(crate) fn unum_setDoubleAttribute(format: &NumberFormat, attribute: i32, value: f64);
    pub(crate) fn unum_getTextAttribute(
        format: &NumberFormat, attribute: i32, out: &mut [u16], status: &mut Status
    ) -> i32;
    pub(crate) fn unum_setTextAttribute(format: &NumberFormat, attribute: i32, value: &[u16], status: &mut Status);
    pub(crate) fn unum_getSymbol(format: &NumberFormat, symbol: i32, out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn unum_setSymbol(format: &NumberFormat, symbol: i32, value: &[u16], status: &mut Status);
    pub(crate) fn unum_toPattern(
        format: &NumberFormat, is_localized: bool, out: &mut [u16], status: &mut Status
    ) -> i32;
    pub(crate) fn unum_applyPattern(
        format: &NumberFormat, is_localized: bool, pattern: &[u16], error: &mut ParseError, status: &mut Status
    );
    pub(crate) fn unum_getLocaleByType(format: &NumberFormat, kind: i32, status: &mut Status) -> Name;
    pub(crate) fn unumf_openForSkeletonAndLocale(
        skeleton: &[u16], locale: &CStr, status: &mut Status
    ) -> New<SkeletonFormat>;
    pub(crate) fn unumf_openResult(status: &mut Status) -> New<FormattedNumber>;
    pub(crate) fn unumf_formatDouble(
        format: &SkeletonFormat, number: f64, result: &FormattedNumber, status: &mut Status
    );
    pub(crate) fn unumf_resultToString(result: &FormattedNumber, out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn uplrules_openForType(locale: &CStr, kind: i32, status: &mut Status) -> New<PluralRules>;
    pub(crate) fn uplrules_selectWithFormat(
        rules: &PluralRules, number: f64, format: &NumberFormat, out: &mut [u16], status: &mut Status
    ) -> i32;

    pub(crate) fn utrans_openInverse(transliterator: &Transliterator, status: &mut Status) -> New<Transliterator>;
    pub(crate) fn utrans_clone(transliterator: &Transliterator, status: &mut Status) -> New<Transliterator>;
    pub(crate) fn utrans_openIDs(status: &mut Status) -> New<Enumeration>;

    pub(crate) fn ures_open(package: Option<&CStr>, locale: &CStr, status: &mut Status) -> New<Bundle>;
    pub(crate) fn ures_openDirect(package: Option<&CStr>, locale: &CStr, status: &mut Status) -> New<Bundle>;
    pub(crate) fn ures_openAvailableLocales(package: Option<&CStr>, status: &mut Status) -> New<Enumeration>;
    pub(crate) fn ures_getByKey(bundle: &Bundle, key: &CStr, reused: Absent, status: &mut Status) -> New<Bundle>;
    pub(crate) fn ures_getByIndex(bundle: &Bundle, index: i32, reused: Absent, status: &mut Status) -> New<Bundle>;
    pub(crate) fn ures_getKey(bundle: &Bundle) -> Name;
    pub(crate) fn ures_getSize(bundle: &Bundle) -> i32;
    pub(crate) fn ures_getType(bundle: &Bundle) -> i32;
    pub(crate) fn ures_getInt(bundle: &Bundle, status: &mut Status) -> i32;
    pub(crate) fn ures_getLocaleByType(bundle: &Bundle, kind: i32, status: &mut Status) -> Name;

    pub(crate) fn ucal_open(zone: &[u16], locale: &CStr, kind: i32, status: &mut Status) -> New<Calendar>;
    pub(crate) fn ucal_clone(calendar: &Calendar, status: &mut Status) -> New<Calendar>;
    pub(crate) fn ucal_getNow() -> f64;
    pub(crate) fn ucal_getMillis(calendar: &Calendar, status: &mut Status) -> f64;
    pub(crate) fn ucal_setMillis(calendar: &Calendar, time: f64, status: &mut Status);
    pub(crate) fn ucal_get(calendar: &Calendar, field: Field, status: &mut Status) -> i32;
    pub(crate) fn ucal_set(calendar: &Calendar, field: Field, value: i32);
    pub(crate) fn ucal_isSet(calendar: &Calendar, field: Field) -> bool;
    pub(crate) fn ucal_add(calendar: &Calendar, field: Field, amount: i32, status: &mut Status);
    pub(crate) fn ucal_roll(calendar: &Calendar, field: Field, amount: i32, status: &mut Status);
    pub(crate) fn ucal_clear(calendar: &Calendar);
    pub(crate) fn ucal_clearField(calendar: &Calendar, field: Field);
    pub(crate) fn ucal_getLimit(calendar: &Calendar, field: Field, kind: i32, status: &mut Status) -> i32;
    pub(crate) fn ucal_getFieldDifference(calendar: &Calendar, time: f64, field: Field, status: &mut Status) -> i32;
    pub(crate) fn ucal_getAttribute(calendar: &Calendar, attribute: i32) -> i32;
    pub(crate) fn ucal_setAttribute(calendar: &Calendar, attribute: i32, value: i32);
    pub(crate) fn ucal_equivalentTo(left: &Calendar, right: &Calendar) -> bool;
    pub(crate) fn ucal_inDaylightTime(calendar: &Calendar, status: &mut Status) -> bool;
    pub(crate) fn ucal_isWeekend(calendar: &Calendar, time: f64, status: &mut Status) -> bool;
    pub(crate) fn ucal_getDayOfWeekType(calendar: &Calendar, day: i32, status: &mut Status) -> i32;
    pub(crate) fn ucal_getWeekendTransition(calendar: &Calendar, day: i32, status: &mut Status) -> i32;
    pub(crate) fn ucal_getType(calendar: &Calendar, status: &mut Status) -> Name;
    pub(crate) fn ucal_getLocaleByType(calendar: &Calendar, kind: i32, status: &mut Status) -> Name;
    pub(crate) fn ucal_getGregorianChange(calendar: &Calendar, status: &mut Status) -> f64;
    pub(crate) fn ucal_setGregorianChange(calendar: &Calendar, time: f64, status: &mut Status);
    pub(crate) fn ucal_getAvailable(index: i32) -> Name;
    pub(crate) fn ucal_countAvailable() -> i32;
    pub(crate) fn ucal_getKeywordValuesForLocale(
        keyword: &CStr, locale: &CStr, only_common: bool, status: &mut Status
    ) -> New<Enumeration>;
    pub(crate) fn ucal_setTimeZone(calendar: &Calendar, zone: &[u16], status: &mut Status);
    pub(crate) fn ucal_getTimeZoneID(calendar: &Calendar, out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn ucal_getTimeZoneDisplayName(
        calendar: &Calendar, kind: i32, locale: &CStr, out: &mut [u16], status: &mut Status
    ) -> i32;
    pub(crate) fn ucal_getTimeZoneOffsetFromLocal(
        calendar: &Calendar, skipped: i32, repeated: i32, standard: &mut i32, daylight: &mut i32, status: &mut Status
    );
    pub(crate) fn ucal_getDefaultTimeZone(out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn ucal_getCanonicalTimeZoneID(
        zone: &[u16], out: &mut [u16], is_system: &mut u8, status: &mut Status
    ) -> i32;
    pub(crate) fn ucal_getWindowsTimeZoneID(zone: &[u16], out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn ucal_getTimeZoneIDForWindowsID(
        zone: &[u16], region: Option<&CStr>, out: &mut [u16], status: &mut Status
    ) -> i32;
    pub(crate) fn ucal_openTimeZoneIDEnumeration(
        kind: i32, region: Option<&CStr>, offset: Option<&i32>, status: &mut Status
    ) -> New<Enumeration>;
    pub(crate) fn ucal_getTZDataVersion(status: &mut Status) -> Name;

    pub(crate) fn udat_open(
        time_style: i32, date_style: i32, locale: &CStr, zone: &[u16], pattern: &[u16], status: &mut Status
    ) -> New<DateFormat>;
    pub(crate) fn udat_clone(format: &DateFormat, status: &mut Status) -> New<DateFormat>;
    pub(crate) fn udat_format(
        format: &DateFormat, time: f64, out: &mut [u16], field: Absent, status: &mut Status
    ) -> i32;
    pub(crate) fn udat_parse(format: &DateFormat, text: &[u16], position: &mut i32, status: &mut Status) -> f64;
    pub(crate) fn udat_parseCalendar(
        format: &DateFormat, calendar: &Calendar, text: &[u16], position: &mut i32, status: &mut Status
    );
    pub(crate) fn udat_setCalendar(format: &DateFormat, calendar: &Calendar);
    pub(crate) fn udat_toPattern(format: &DateFormat, is_localized: bool, out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn udat_applyPattern(format: &DateFormat, is_localized: bool, pattern: &[u16]);
    pub(crate) fn udat_isLenient(format: &DateFormat) -> bool;
    pub(crate) fn udat_setLenient(format: &DateFormat, is_lenient: bool);
    pub(crate) fn udat_getLocaleByType(format: &DateFormat, kind: i32, status: &mut Status) -> Name;
    pub(crate) fn udatpg_open(locale: &CStr, status: &mut Status) -> New<PatternGenerator>;
    pub(crate) fn udatpg_getBestPattern(
        generator: &PatternGenerator, skeleton: &[u16], out: &mut [u16], status: &mut Status
    ) -> i32;

    pub(crate) fn ucnv_open(name: &CStr, status: &mut Status) -> New<Converter>;
    pub(crate) fn ucnv_safeClone(
        converter: &Converter, room: Absent, size: Absent, status: &mut Status
    ) -> New<Converter>;
    pub(crate) fn ucnv_getName(converter: &Converter, status: &mut Status) -> Name;
    pub(crate) fn ucnv_getType(converter: &Converter) -> i32;
    pub(crate) fn ucnv_toUChars(converter: &Converter, out: &mut [u16], bytes: &[u8], status: &mut Status) -> i32;
    pub(crate) fn ucnv_fromUChars(converter: &Converter, out: &mut [u8], text: &[u16], status: &mut Status) -> i32;
    pub(crate) fn ucnv_countAvailable() -> i32;
    pub(crate) fn ucnv_getAvailableName(index: i32) -> Name;
    pub(crate) fn ucnv_getAlias(name: &CStr, index: u16, status: &mut Status) -> Name;
    pub(crate) fn ucnv_getStandard(index: u16, status: &mut Status) -> Name;

    pub(crate) fn u_hasBinaryProperty(code: i32, property: i32) -> bool;
    pub(crate) fn u_getIntPropertyValue(code: i32, property: i32) -> i32;
    pub(crate) fn u_getIntPropertyMinValue(property: i32) -> i32;
    pub(crate) fn u_getIntPropertyMaxValue(property: i32) -> i32;
    pub(crate) fn u_getNumericValue(code: i32) -> f64;
    pub(crate) fn u_charAge(code: i32, version: &mut [u8; 4]);
    pub(crate) fn u_charDigitValue(code: i32) -> i32;
    pub(crate) fn u_charDirection(code: i32) -> i32;
    pub(crate) fn u_charType(code: i32) -> u8;
    pub(crate) fn u_getCombiningClass(code: i32) -> u8;
    pub(crate) fn ublock_getCode(code: i32) -> i32;
    pub(crate) fn u_charName(code: i32, kind: i32, out: &mut [u8], status: &mut Status) -> i32;
    pub(crate) fn u_charFromName(kind: i32, name: &CStr, status: &mut Status) -> i32;
    pub(crate) fn u_digit(code: i32, base: i8) -> i32;
    pub(crate) fn u_forDigit(digit: i32, base: i8) -> i32;
    pub(crate) fn u_foldCase(code: i32, options: u32) -> i32;
    pub(crate) fn u_getFC_NFKC_Closure(code: i32, out: &mut [u16], status: &mut Status) -> i32;
    pub(crate) fn u_getPropertyEnum(alias: &CStr) -> i32;
    pub(crate) fn u_getPropertyName(property: i32, kind: i32) -> Name;
    pub(crate) fn u_getPropertyValueEnum(property: i32, alias: &CStr) -> i32;
    pub(crate) fn u_getPropertyValueName(property: i32, value: i32, kind: i32) -> Name;
}

macro_rules! of_code_point {
    ($result:ty: $($name:ident)*) => { icu! { $(pub(crate) fn $name(code: i32) -> $result;)* } };
}

of_code_point!(i32: u_charMirror u_getBidiPairedBracket u_tolower u_totitle u_toupper);
of_code_point!(bool:
    u_isalnum u_isalpha u_isbase u_isblank u_iscntrl u_isdefined u_isdigit u_isgraph u_isIDIgnorable u_isIDPart
    u_isIDStart u_isISOControl u_isJavaIDPart u_isJavaIDStart u_isJavaSpaceChar u_islower u_isMirrored u_isprint
    u_ispunct u_isspace u_istitle u_isUAlphabetic u_isULowercase u_isupper u_isUUppercase u_isUWhiteSpace
    u_isWhitespace u_isxdigit
);

/// One of a calendar's fields. ICU uses it as an index, unchecked.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Field(i32);

impl Field {
    pub(crate) const YEAR: Self = Self(1);
    pub(crate) const MONTH: Self = Self(2);
    pub(crate) const DAY: Self = Self(5);
    pub(crate) const DAY_OF_YEAR: Self = Self(6);
    pub(crate) const DAY_OF_WEEK: Self = Self(7);
    pub(crate) const HOUR: Self = Self(11);
    pub(crate) const MINUTE: Self = Self(12);
    pub(crate) const SECOND: Self = Self(13);
    pub(crate) const MILLISECOND: Self = Self(14);
    pub(crate) const ZONE_OFFSET: Self = Self(15);
    pub(crate) const DAYLIGHT_OFFSET: Self = Self(16);
    pub(crate) const EXTENDED_YEAR: Self = Self(19);

    pub(crate) fn count() -> i64 {
        if env!("ICU_MAJOR").parse::<u32>().is_ok_and(|major| major < 73) { 23 } else { 24 }
    }

    pub(crate) fn new(number: i64) -> Option<Self> {
        (0..Self::count()).contains(&number).then_some(Self(number as i32))
    }
}
