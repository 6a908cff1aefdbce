//! The `mysql` driver of PDO, as a service of the kind `pdo_driver`.

pub(crate) mod connection;
mod source;
pub(crate) mod statement;

use std::cell::Cell;
use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::client::{Error, Phase};
use crate::session::{Attempt, Fault, Session};

/// The attributes that a script can change while it is connected.
#[derive(Clone, Copy)]
struct Attributes {
    autocommits: bool,
    emulates: bool,
    buffers: bool,
    stringifies: bool,
    names_tables: bool,
    quotes_nationally: bool,
}

/// What a connection shares with its statements.
struct Shared {
    session: Rc<Session>,
    attributes: Cell<Attributes>,
}

impl Shared {
    /// Throws a database's error for PDO to catch, in PDO's words if a result was in the way.
    fn settle<T>(&self, cx: &mut Context, attempt: Attempt<T>) -> Result<T> {
        attempt.map_err(|mut fault| {
            if let Fault::Database(error) = &mut fault
                && error.code == Error::out_of_sync().code
            {
                error.message =
                    if self.session.inspect().phase() == Phase::NextReply { PENDING } else { UNREAD }.into();
            }
            throw(cx, fault)
        })
    }
}

const PENDING: &str = "Cannot execute queries while there are pending result sets. Consider unsetting the previous \
    PDOStatement or calling PDOStatement::closeCursor()";
const UNREAD: &str = "Cannot execute queries while other unbuffered queries are active.  Consider using \
    PDOStatement::fetchAll().  Alternatively, if your code is only ever going to run against mysql, you may enable query \
    buffering by setting the PDO::MYSQL_ATTR_USE_BUFFERED_QUERY attribute.";

fn throw(cx: &mut Context, fault: Fault) -> Throw {
    match fault {
        Fault::Thrown(throw) => throw,
        Fault::Database(error) => cx.pdo_failure(&error.state, Some(error.code.into()), &error.message),
    }
}

/// Only PDO makes these objects, but a script can name their classes.
fn ready<T>(cx: &mut Context, state: Option<T>) -> Result<T> {
    state.ok_or_else(|| cx.error("Error", "This object is for PDO to make"))
}
