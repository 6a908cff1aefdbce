//! The descriptions of a result's columns.

use std::ops::Range;

use mysql_common::io::ParseBuf;

use super::{ColumnFlags, ColumnType};

pub struct Column {
    /// Where its [`Origin`] lies in the buffer of all the columns.
    origin: Range<usize>,
    name: Range<usize>,
    pub charset: u16,
    pub length: u32,
    pub kind: ColumnType,
    pub flags: ColumnFlags,
    pub decimals: u8,
}

/// The names in a column's description.
#[derive(Default)]
pub struct Origin<'a> {
    pub catalog: &'a [u8],
    pub database: &'a [u8],
    pub table: &'a [u8],
    pub original_table: &'a [u8],
    pub name: &'a [u8],
    pub original_name: &'a [u8],
}

impl<'a> Origin<'a> {
    fn parse(packet: &mut ParseBuf<'a>) -> Option<Self> {
        let mut next = || packet.checked_eat_lenenc_str();
        Some(Self {
            catalog: next()?,
            database: next()?,
            table: next()?,
            original_table: next()?,
            name: next()?,
            original_name: next()?,
        })
    }
}

#[derive(Default)]
pub struct Columns {
    names: Vec<u8>,
    list: Vec<Column>,
}

impl Columns {
    pub(super) fn with_capacity(count: usize) -> Self {
        Self { names: Vec::with_capacity(64 * count), list: Vec::with_capacity(count) }
    }

    /// Adds the column that a packet describes, unless it is malformed.
    pub(super) fn push(&mut self, payload: &[u8]) -> Option<()> {
        let mut packet = ParseBuf(payload);
        let name = Origin::parse(&mut packet)?.name;
        let (start, name_start) = (self.names.len(), name.as_ptr().addr() - payload.as_ptr().addr());
        self.names.extend(&payload[..payload.len() - packet.len()]);
        let mut fixed = ParseBuf(packet.checked_eat_lenenc_str()?);
        self.list.push(Column {
            origin: start..self.names.len(),
            name: start + name_start..start + name_start + name.len(),
            charset: fixed.checked_eat_u16_le()?,
            length: fixed.checked_eat_u32_le()?,
            kind: fixed.checked_eat_u8()?.try_into().ok()?,
            flags: ColumnFlags::from_bits_retain(fixed.checked_eat_u16_le()?),
            decimals: fixed.checked_eat_u8()?,
        });
        Some(())
    }

    pub fn name(&self, column: &Column) -> &[u8] {
        &self.names[column.name.clone()]
    }

    pub fn origin(&self, column: &Column) -> Origin<'_> {
        Origin::parse(&mut ParseBuf(&self.names[column.origin.clone()])).unwrap_or_default()
    }
}

impl std::ops::Deref for Columns {
    type Target = [Column];

    fn deref(&self) -> &[Column] {
        &self.list
    }
}
