//! A script's use of a connection, and the pool that keeps persistent ones between requests.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::libpq::{self, Command, Connection, Parameter};

/// Idle connections, each with the name of its pool.
type Idle = RefCell<Vec<(Vec<u8>, Rc<Connection>)>>;

/// An open connection, which its statements share.
pub struct Session {
    pub connection: Rc<Connection>,
    /// Where a persistent one goes back to.
    home: Option<(Vec<u8>, Rc<Idle>)>,
    pub emulates: Cell<bool>,
    pub avoids_named_statements: Cell<bool>,
    pub stringifies: Cell<bool>,
    pub notice_callback: RefCell<Option<Callable>>,
    statement_count: Cell<u64>,
    /// Prepared statements that are no longer wanted.
    retired: RefCell<Vec<u8>>,
}

/// An idle connection that still answers.
fn reuse(pool: &[u8], idle: &Idle) -> Option<Rc<Connection>> {
    let mut idle = idle.borrow_mut();
    let take = || idle.iter().position(|(name, _)| name == pool).map(|index| idle.swap_remove(index).1);
    std::iter::from_fn(take).find(|connection| connection.execute(b"").is_ok())
}

impl Session {
    pub fn open(cx: &mut Context, source: &[u8], pool: Option<&[u8]>) -> libpq::Result<Self> {
        let home = pool.map(|pool| (pool.to_vec(), Rc::clone(cx.process_state::<Rc<Idle>>())));
        let reused = home.as_ref().and_then(|(pool, idle)| reuse(pool, idle));
        Ok(Self {
            connection: reused.map_or_else(|| Connection::open(source).map(Rc::new), Ok)?,
            home,
            emulates: Cell::default(),
            avoids_named_statements: Cell::default(),
            stringifies: Cell::default(),
            notice_callback: RefCell::default(),
            statement_count: Cell::default(),
            retired: RefCell::default(),
        })
    }

    /// Hands the notices of a command to the script, and then throws its error for PDO to catch.
    pub fn settle<T>(&self, cx: &mut Context, outcome: libpq::Result<T>) -> Result<T> {
        for notice in self.connection.take_notices() {
            let callback = self.notice_callback.borrow().clone();
            callback.map(|callback| cx.call(&callback, &[notice.into()])).transpose()?;
        }
        outcome.map_err(|error| throw(cx, &error))
    }

    /// The first column of the first row.
    pub fn value(&self, cx: &mut Context, sql: &[u8], parameters: &[Parameter]) -> Result<Option<Str>> {
        let rows = self.settle(cx, self.connection.execute_with(Command::Sql(sql), parameters))?;
        Ok(rows.row(0).next().flatten().map(Str::new))
    }

    /// Has the server prepare a statement, and gives its name.
    pub fn prepare(&self, sql: &[u8]) -> libpq::Result<Vec<u8>> {
        self.statement_count.update(|count| count + 1);
        let name = format!("pdo_stmt_{:08x}", self.statement_count.get()).into_bytes();
        self.connection.prepare(&name, sql).map(|()| name)
    }

    /// Frees a prepared statement, though not within a transaction, which a failure to do so would abort.
    pub fn retire(&self, name: &[u8]) {
        let mut retired = self.retired.borrow_mut();
        retired.extend(cat!("DEALLOCATE ", name, ";"));
        if !self.connection.is_in_transaction() {
            _ = self.connection.execute(&std::mem::take(&mut *retired));
        }
    }
}

pub fn throw(cx: &mut Context, error: &libpq::Error) -> Throw {
    cx.pdo_failure(&error.state, Some(error.status), &error.message)
}

/// Only PDO makes the driver's objects, but a script can name their classes.
pub fn ready<T>(cx: &mut Context, state: Option<T>) -> Result<T> {
    state.ok_or_else(|| cx.error("Error", "This object is for PDO to make"))
}

impl Drop for Session {
    /// Keeps a persistent connection once the server has forgotten its transaction, locks, settings and temporary tables.
    fn drop(&mut self) {
        let (Some((pool, idle)), connection) = (self.home.take(), &self.connection) else { return };
        if (!connection.is_in_transaction() || connection.execute(b"ROLLBACK").is_ok())
            && connection.execute(b"DISCARD ALL").is_ok()
        {
            while let Ok(Some(_)) = connection.take_notification() {}
            connection.take_notices();
            idle.borrow_mut().push((pool, Rc::clone(connection)));
        }
    }
}
