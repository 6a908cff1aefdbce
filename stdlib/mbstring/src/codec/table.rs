//! The mappings of legacy encodings.
//!
//! Libraries know these character sets, but each with its own choices for the disputed characters and the vendors'
//! additions. So a table is read out of a library when it is first needed, and then amended to be PHP's.

use std::sync::OnceLock;

use foldhash::HashMap;
use howdah_ext_api::linked::StrBuf;
use howdah_iconv::Converter;

use super::BAD;
use super::framing::{Framing, write_code};
use crate::encoding::{COUNT, Encoding, Form, known};

static AMENDMENTS: &str = include_str!("amendments.txt");
static TABLES: [OnceLock<Box<Table>>; COUNT] = [const { OnceLock::new() }; COUNT];

/// Added to an index into [`Table::sequences`], which takes it beyond every code point.
const SEQUENCE: u32 = 0x100_0000;

/// Where a table's mappings come from.
#[derive(Clone, Copy)]
pub(crate) enum Base {
    /// The Encoding Standard's encoding of this name.
    Library(&'static str),
    /// The C library's.
    System(&'static str),
    /// Another of PHP's.
    Like(&'static str),
}

/// From numbers to numbers, most of them small. What is absent is [`BAD`].
#[derive(Clone)]
struct Map {
    /// Inverted, so that pages which are never written need never exist.
    small: Vec<u32>,
    large: HashMap<u32, u32>,
}

impl Default for Map {
    fn default() -> Self {
        Self { small: vec![!BAD; 1 << 16], large: HashMap::default() }
    }
}

impl Map {
    #[inline]
    fn get(&self, key: u32) -> u32 {
        self.small.get(key as usize).map_or_else(|| self.large.get(&key).copied().unwrap_or(BAD), |value| !value)
    }

    fn set(&mut self, key: u32, value: u32) {
        match self.small.get_mut(key as usize) {
            Some(entry) => *entry = !value,
            None => _ = self.large.insert(key, value),
        }
    }
}

#[derive(Default)]
pub(crate) struct Table {
    /// Every code that has had a mapping.
    codes: Vec<u32>,
    points_by_code: Map,
    /// The characters that Unicode spells with several points.
    sequences: Vec<Vec<u32>>,
    codes_by_point: Map,
    /// Sequences and their codes, under the first point.
    codes_by_sequence: HashMap<u32, Vec<(Vec<u32>, u32)>>,
    pub(super) keeps_ascii: bool,
}

/// The entries on the lines of an encoding's amendments that start with a sign: a range, and what follows its colon.
fn entries(section: &str, sign: char) -> impl Iterator<Item = (u32, u32, Vec<u32>)> {
    let number = |digits: &str| u32::from_str_radix(digits, 16).expect("the amendments are hexadecimal");
    section.lines().filter_map(move |line| line.strip_prefix(sign)).flat_map(str::split_ascii_whitespace).map(
        move |entry| {
            let (codes, points) = entry.split_once(':').unwrap_or((entry, ""));
            let (first, last) = codes.split_once('-').unwrap_or((codes, codes));
            (number(first), number(last), points.split_terminator('+').map(number).collect())
        },
    )
}

/// Each code in the entries with a sign, and its points.
fn mappings(section: &str, sign: char) -> impl Iterator<Item = (u32, Vec<u32>)> {
    entries(section, sign).flat_map(|(first, last, points)| {
        (first..=last).map(move |code| (code, points.iter().map(|point| point + (code - first)).collect()))
    })
}

impl Table {
    #[inline]
    pub(super) fn has(&self, code: u32) -> bool {
        self.points_by_code.get(code) != BAD
    }

    #[inline]
    pub(super) fn decode(&self, code: u32, out: &mut Vec<u32>) {
        match self.points_by_code.get(code) {
            entry @ SEQUENCE.. if entry != BAD => out.extend(&self.sequences[(entry - SEQUENCE) as usize]),
            point => out.push(point),
        }
    }

    /// The code of the longest character that some points start with, and how many of them it takes.
    #[inline]
    pub(super) fn encode(&self, points: &[u32]) -> Option<(u32, usize)> {
        if !self.codes_by_sequence.is_empty()
            && let Some(candidates) = self.codes_by_sequence.get(&points[0])
            && let Some((sequence, code)) = candidates.iter().find(|(sequence, _)| points.starts_with(sequence))
        {
            return Some((*code, sequence.len()));
        }
        Some((self.codes_by_point.get(points[0]), 1)).filter(|&(code, _)| code != BAD)
    }

    fn add_decoding(&mut self, code: u32, points: &[u32]) {
        self.codes.push(code);
        if let [point] = *points {
            return self.points_by_code.set(code, point);
        }
        self.points_by_code.set(code, SEQUENCE + self.sequences.len() as u32);
        self.sequences.push(points.into());
    }

    fn add_encoding(&mut self, code: u32, points: &[u32]) {
        if let [point] = *points {
            return self.codes_by_point.set(point, code);
        }
        let candidates = self.codes_by_sequence.entry(points[0]).or_default();
        candidates.push((points.into(), code));
        candidates.sort_by_key(|(sequence, _)| usize::MAX - sequence.len());
    }

    /// Asks a decoder for every code. It appends UTF-8, and says whether the bytes were valid.
    fn read(framing: Framing, mut decode: impl FnMut(&[u8], &mut StrBuf) -> bool) -> Self {
        let (mut table, mut bytes, mut text, mut points) = (Self::default(), StrBuf::new(), StrBuf::new(), Vec::new());
        for code in framing.codes() {
            bytes.truncate(0);
            text.truncate(0);
            // What PHP knows as plane 14 of CNS 11643 has since become plane 3.
            write_code(if code >> 16 == 0x8eae { code - 0xb_0000 } else { code }, &mut bytes);
            if decode(&bytes, &mut text) && !text.is_empty() {
                points.clear();
                points.extend(text.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).map(u32::from));
                table.add_decoding(code, &points);
            }
        }
        table
    }

    /// The decoding half of the table that an encoding starts from.
    fn base(form: Form) -> Self {
        match form {
            Form::Table(framing, Base::Library(label)) => {
                let library = encoding_rs::Encoding::for_label(label.as_bytes()).expect("the label is a standard one");
                Self::read(framing, |bytes, out| {
                    let (mut decoder, mut text) = (library.new_decoder_without_bom_handling(), [0; 16]);
                    let (outcome, _, len) = decoder.decode_to_utf8_without_replacement(bytes, &mut text, true);
                    out.extend(&text[..len]);
                    outcome == encoding_rs::DecoderResult::InputEmpty
                })
            }
            Form::Table(framing, Base::System(name)) => {
                let mut converter = Converter::open(name.as_bytes(), b"UTF-8");
                Self::read(framing, |mut bytes, out| {
                    converter.as_mut().is_some_and(|converter| {
                        let is_valid = converter.convert(&mut bytes, out).is_ok();
                        converter.finish(out);
                        is_valid
                    })
                })
            }
            Form::Table(_, Base::Like(name)) | Form::Shifting(_, name) => {
                let Self { codes, points_by_code, sequences, .. } = known(name).table();
                Self {
                    codes: codes.clone(),
                    points_by_code: points_by_code.clone(),
                    sequences: sequences.clone(),
                    ..Self::default()
                }
            }
            _ => Self::default(),
        }
    }

    fn build(encoding: &Encoding) -> Self {
        let section =
            AMENDMENTS.split("\n[").find_map(|section| section.strip_prefix(encoding.name)?.strip_prefix(']'));
        let (section, mut table) = (section.unwrap_or_default(), Self::base(encoding.form));
        let marked = |sign: char| {
            let ranges: Vec<_> = entries(section, sign).map(|(first, last, _)| first..=last).collect();
            move |code: u32| {
                ranges
                    .get(ranges.partition_point(|range| *range.end() < code))
                    .is_some_and(|range| range.contains(&code))
            }
        };
        let (is_removed, is_one_way) = (marked('-'), marked('>'));
        table.codes.extract_if(.., |code| is_removed(*code)).for_each(|code| table.points_by_code.set(code, BAD));
        mappings(section, '=').for_each(|(code, points)| table.add_decoding(code, &points));
        let mut points = Vec::new();
        for code in table.codes.clone().into_iter().filter(|&code| !is_one_way(code)) {
            points.clear();
            table.decode(code, &mut points);
            table.add_encoding(code, &points);
        }
        mappings(section, '<').for_each(|(code, points)| table.add_encoding(code, &points));
        table.keeps_ascii =
            (0..0x80).all(|code| table.points_by_code.get(code) == code && table.codes_by_point.get(code) == code);
        table
    }
}

impl Encoding {
    #[inline]
    pub(super) fn table(&self) -> &'static Table {
        TABLES[self.index].get_or_init(|| Box::new(Table::build(self)))
    }
}
