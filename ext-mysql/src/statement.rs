//! A statement that the server has prepared.

use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::client::{self, Encoding, Parameter, Prepared};
use crate::results::ResultSet;
use crate::session::{Attempt, Session};

pub struct Statement {
    pub session: Rc<Session>,
    pub prepared: Prepared,
    /// The number of the command that last executed it.
    execution: std::cell::Cell<Option<u64>>,
}

impl Statement {
    pub fn prepare(session: &Rc<Session>, sql: &[u8]) -> client::Result<Self> {
        let prepared = session.connection().prepare(sql)?;
        Ok(Self { session: Rc::clone(session), prepared, execution: None.into() })
    }

    /// Runs up to the first row, if there are any.
    pub fn execute(
        &self,
        cx: &mut Context,
        parameters: &[Parameter<Str>],
        with_cursor: bool,
    ) -> Attempt<Option<ResultSet>> {
        self.skip_replies();
        self.session.connection().send_execution(self.prepared.id, parameters, with_cursor)?;
        self.execution.set(Some(self.session.connection().commands));
        self.session.read_reply(cx)?;
        Ok(ResultSet::claim(&self.session, Encoding::Binary, with_cursor.then_some(self.prepared.id)))
    }

    /// Discards what is left of the replies to its last execution.
    pub fn skip_replies(&self) {
        let mut connection = self.session.connection();
        if self.execution.take() == Some(connection.commands) {
            _ = connection.skip_replies();
        }
    }
}

impl Drop for Statement {
    fn drop(&mut self) {
        self.skip_replies();
        self.session.connection().close_statement(self.prepared.id);
    }
}
