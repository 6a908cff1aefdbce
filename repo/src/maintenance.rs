//! Inspects and trims one repo file on request. Unlike the cache, this reports errors and waits a little for a lock.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::database::{Failure, has_schema, intact_bytecode, text};
use crate::location::Location;
use crate::{Options, SchemaId, tree, trim};

/// How much one of Howdah's schemas holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaSize {
    pub schema: SchemaId,
    pub units: u64,
    pub bytecode_bytes: u64,
}

/// A row of the unit table.
#[derive(Clone, Debug)]
pub struct ListedUnit {
    pub serial: i64,
    /// In hex.
    pub md5: String,
    /// Absent if it does not match its checksum.
    pub bytecode: Option<Vec<u8>>,
    /// The files that had this source when they were last run, one to a line.
    pub paths: String,
}

/// An existing repo file, as one schema sees it.
pub struct RepoFile {
    connection: Connection,
    schema: SchemaId,
}

impl RepoFile {
    /// The first candidate for the central repo that exists.
    pub fn find_central(options: &Options, schema: &SchemaId) -> Option<PathBuf> {
        Location::central(options, schema).into_iter().map(|location| location.path).find(|path| path.is_file())
    }

    pub fn open(path: &Path, schema: SchemaId) -> Result<Self, Failure> {
        Ok(Self { connection: Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?, schema })
    }

    /// The size of each of Howdah's schemas, oldest first.
    pub fn sizes(&self) -> Result<Vec<SchemaSize>, Failure> {
        let size = |schema| {
            let query = format!("SELECT COUNT(*), IFNULL(SUM(LENGTH(bc)), 0) FROM Unit_{schema}");
            let (units, bytecode_bytes) = self.connection.query_row(&query, [], |row| row.try_into())?;
            Ok(SchemaSize { schema, units, bytecode_bytes })
        };
        trim::own_schemas(&self.connection)?.into_iter().map(size).collect()
    }

    /// Calls `each` with this schema's units, oldest first.
    pub fn for_each_unit(&self, mut each: impl FnMut(ListedUnit)) -> Result<(), Failure> {
        let Self { connection, schema } = self;
        if !has_schema(connection, schema)? {
            return Ok(());
        }
        let mut statement = connection.prepare(&format!(
            "SELECT bc, blake3, checksum, unitSn, LOWER(HEX(md5)), IFNULL(paths, '') FROM Unit_{schema}
             LEFT JOIN (SELECT unitSn, blake3, GROUP_CONCAT(path, CHAR(10)) AS paths FROM File_{schema} GROUP BY 1, 2)
             USING (unitSn, blake3) ORDER BY unitSn"
        ))?;
        let mut rows = statement.query([])?;
        while let Some(row) = rows.next()? {
            let paths = String::from_utf8_lossy(row.get_ref(5)?.as_bytes().unwrap_or_default()).into();
            each(ListedUnit { serial: row.get(3)?, md5: row.get(4)?, bytecode: intact_bytecode(row), paths });
        }
        Ok(())
    }

    /// What SQLite finds wrong with the file's structure, and each source that is damaged.
    pub fn structural_problems(&self) -> Result<Vec<String>, Failure> {
        let mut statement =
            self.connection.prepare("SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'")?;
        let mut problems: Vec<_> = statement.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        let sources = tree::damaged_sources(&self.connection)?;
        problems.extend(sources.iter().map(|path| format!("the source of {} is damaged", path.display())));
        Ok(problems)
    }

    /// Drops Howdah's other schemas and each unit that no existing file is known to have, then shrinks the file.
    pub fn collect_garbage(&mut self) -> Result<(), Failure> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for schema in trim::own_schemas(&transaction)? {
            if schema == self.schema {
                drop_unused_units(&transaction, &schema)?;
            } else {
                trim::drop_schema(&transaction, &schema)?;
            }
        }
        transaction.commit()?;
        Ok(self.connection.execute_batch("VACUUM")?)
    }
}

fn drop_unused_units(connection: &Connection, schema: &SchemaId) -> rusqlite::Result<()> {
    let mut select = connection.prepare(&format!("SELECT path FROM File_{schema}"))?;
    let paths: Vec<_> = select.query_map([], |row| tree::path_at(row, 0))?.collect::<Result<_, _>>()?;
    let mut delete = connection.prepare(&format!("DELETE FROM File_{schema} WHERE path = ?"))?;
    // A compiled tree's paths are relative, and its files need not exist.
    for path in paths.iter().filter(|path| path.is_absolute() && !path.exists()) {
        delete.execute([text(path)])?;
    }
    connection.execute_batch(&format!(
        "DELETE FROM Unit_{schema} WHERE unitSn NOT IN (SELECT unitSn FROM File_{schema}); DELETE FROM Code_{schema}"
    ))
}
