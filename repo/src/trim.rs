//! Keeps the central repo small, by dropping Howdah's oldest schemas and units.

use rusqlite::{Connection, OptionalExtension, Result};

use crate::SchemaId;
use crate::database::PRODUCT;

/// SQLite parses every table's definition when a file opens, so each schema slows each start.
const MAX_SCHEMAS: usize = 8;

/// The product that set up a schema.
pub(crate) fn product(connection: &Connection, schema: &SchemaId) -> Result<Option<String>> {
    connection.query_row(&format!("SELECT product FROM magic_{schema}"), [], |row| row.get(0)).optional()
}

pub(crate) fn limit_schemas(connection: &Connection) -> Result<()> {
    own_schemas(connection)?.iter().rev().skip(MAX_SCHEMAS).try_for_each(|schema| drop_schema(connection, schema))
}

/// Frees pages until those in use fit. SQLite fills free pages before it grows the file.
pub(crate) fn limit_size(connection: &Connection, current: &SchemaId, max_size: u64) -> Result<()> {
    if used_size(connection)? <= max_size {
        return Ok(());
    }
    for schema in own_schemas(connection)?.iter().filter(|&schema| schema != current) {
        drop_schema(connection, schema)?;
        if used_size(connection)? <= max_size {
            return Ok(());
        }
    }
    // Machine code is the first to go: it is the quickest to make again, and much of it is for builds that are gone.
    connection.execute(&format!("DELETE FROM Code_{current}"), [])?;
    // A quarter at a time, so that the next write need not trim again.
    let drop_units = format!(
        "DELETE FROM Unit_{current} WHERE unitSn IN
         (SELECT unitSn FROM Unit_{current} ORDER BY unitSn LIMIT (SELECT COUNT(*) / 4 + 1 FROM Unit_{current}))"
    );
    let drop_files = format!("DELETE FROM File_{current} WHERE unitSn NOT IN (SELECT unitSn FROM Unit_{current})");
    while used_size(connection)? > max_size && connection.execute(&drop_units, [])? > 0 {
        connection.execute(&drop_files, [])?;
    }
    Ok(())
}

fn used_size(connection: &Connection) -> Result<u64> {
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, u64>(0));
    Ok(pragma("page_count")?.saturating_sub(pragma("freelist_count")?) * pragma("page_size")?)
}

/// The names of the tables that match a pattern, oldest first.
fn tables(connection: &Connection, pattern: &str) -> Result<Vec<String>> {
    let query = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB ? ORDER BY rowid";
    connection.prepare(query)?.query_map([pattern], |row| row.get(0))?.collect()
}

/// Howdah's schemas, oldest first.
pub(crate) fn own_schemas(connection: &Connection) -> Result<Vec<SchemaId>> {
    let tables = tables(connection, "magic_*")?;
    let schemas = tables.iter().filter_map(|name| name.strip_prefix("magic_")?.parse().ok());
    Ok(schemas
        .filter(|schema| product(connection, schema).is_ok_and(|name| name.as_deref() == Some(PRODUCT)))
        .collect())
}

/// Another release may have tables that this one does not know, so they are found by their ending.
pub(crate) fn drop_schema(connection: &Connection, schema: &SchemaId) -> Result<()> {
    tables(connection, &format!("*_{schema}"))?
        .iter()
        .try_for_each(|table| connection.execute_batch(&format!("DROP TABLE \"{}\"", table.replace('"', "\"\""))))
}
