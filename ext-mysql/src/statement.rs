//! A statement that the server has prepared, and the ownership of replies.

use std::cell::Cell;
use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::client::{self, Connection, Encoding, Parameter, Prepared};
use crate::results::ResultSet;
use crate::session::{Attempt, Session};

/// The replies to a statement's last execution. Those that are left when it runs again, or goes, are discarded.
pub struct Replies {
    session: Rc<Session>,
    /// The number of the command that they answer.
    command: Cell<Option<u64>>,
}

impl Replies {
    pub fn new(session: &Rc<Session>) -> Self {
        Self { session: Rc::clone(session), command: None.into() }
    }

    /// Sends a command, and reads up to the first row if there are any.
    pub fn request(&self, cx: &mut Context, send: impl FnOnce(&mut Connection) -> client::Result) -> Attempt {
        _ = self.skip();
        send(&mut self.session.connection())?;
        self.command.set(Some(self.session.inspect().commands));
        self.session.read_reply(cx)
    }

    /// Whether no other command has been sent since.
    pub fn are_current(&self) -> bool {
        self.command.get() == Some(self.session.inspect().commands)
    }

    pub fn skip(&self) -> client::Result {
        if self.are_current() { self.session.connection().skip_replies() } else { Ok(()) }
    }
}

impl Drop for Replies {
    fn drop(&mut self) {
        _ = self.skip();
    }
}

pub struct Statement {
    pub session: Rc<Session>,
    pub prepared: Prepared,
    pub replies: Replies,
}

impl Statement {
    pub fn prepare(session: &Rc<Session>, sql: &[u8]) -> client::Result<Self> {
        let prepared = session.connection().prepare(sql)?;
        Ok(Self { session: Rc::clone(session), prepared, replies: Replies::new(session) })
    }

    /// Runs up to the first row, if there are any.
    pub fn execute(
        &self,
        cx: &mut Context,
        parameters: &[Parameter<Str>],
        with_cursor: bool,
    ) -> Attempt<Option<ResultSet>> {
        self.replies.request(cx, |connection| connection.send_execution(self.prepared.id, parameters, with_cursor))?;
        Ok(ResultSet::claim(&self.session, Encoding::Binary, with_cursor.then_some(self.prepared.id)))
    }
}

impl Drop for Statement {
    fn drop(&mut self) {
        self.session.connection().close_statement(self.prepared.id);
    }
}
