//! Errors and warnings, and the ways in which a script can ask to hear of them.

use std::collections::VecDeque;
use std::rc::Rc;

use howdah_ext_api::loadable::*;

use crate::client::{Encoding, Error, StatusFlags};
use crate::results::ResultSet;
use crate::session::{Attempt, Fault, Session};

howdah_ext_api::declarations!("mysqli/report");

// `MYSQLI_REPORT_*`
const ERRORS: i64 = 1;
const STRICT: i64 = 2;
const INDEX: i64 = 4;

pub struct Reporting {
    mode: i64,
    /// Why the request's last attempt to connect failed.
    pub connect_error: Option<Error>,
}

impl Default for Reporting {
    fn default() -> Self {
        Self { mode: ERRORS | STRICT, connect_error: None }
    }
}

fn mode(cx: &mut Context) -> i64 {
    cx.request_state::<Reporting>().mode
}

/// Throws in strict mode, and otherwise warns.
pub fn announce(cx: &mut Context, error: &Error) -> Result {
    if mode(cx) & STRICT == 0 {
        return cx.warn(cat!("(", error.state, "/", u32::from(error.code), "): ", error.message));
    }
    let class = "mysqli_sql_exception";
    let exception = cx.construct(class, &[error.message[..].into(), u32::from(error.code).into()])?;
    cx.set_property(&exception, b"sqlstate", error.state[..].into(), Some(class))?;
    Err(cx.throw(exception))
}

/// Turns a database's error into `None`, and announces it if the script wants that.
pub fn settle<T>(cx: &mut Context, attempt: std::result::Result<T, impl Into<Fault>>) -> Result<Option<T>> {
    match attempt.map_err(Into::into) {
        Ok(result) => Ok(Some(result)),
        Err(Fault::Thrown(throw)) => Err(throw),
        Err(Fault::Database(error)) if mode(cx) & ERRORS != 0 => announce(cx, &error).map(|()| None),
        Err(Fault::Database(_)) => Ok(None),
    }
}

/// Applies `MYSQLI_REPORT_INDEX` to the statement that has just run.
pub fn check_index(cx: &mut Context, session: &Session, sql: &[u8]) -> Result {
    let flags = session.connection().status.flags;
    let finding = if flags.contains(StatusFlags::SERVER_STATUS_NO_GOOD_INDEX_USED) {
        "Bad index"
    } else if flags.contains(StatusFlags::SERVER_STATUS_NO_INDEX_USED) {
        "No index"
    } else {
        return Ok(());
    };
    if mode(cx) & INDEX == 0 {
        return Ok(());
    }
    let mut error = Error::client(0, cat!(finding, " used in query/prepared statement ", sql));
    error.state = *b"00000";
    announce(cx, &error)
}

pub fn code(error: Option<&Error>) -> i64 {
    error.map_or(0, |error| error.code.into())
}

pub fn message(error: Option<&Error>) -> Str {
    Str::new(error.map_or(&[], |error| &error.message))
}

pub fn state(error: Option<&Error>) -> Str {
    Str::new(error.map_or(b"00000", |error| &error.state))
}

pub fn list(error: Option<&Error>) -> Array {
    Array::from_iter(error.map(|_| {
        let mut entry = Array::new();
        entry.set("errno", code(error));
        entry.set("sqlstate", state(error));
        entry.set("error", message(error));
        entry
    }))
}

/// The state of a `mysqli_warning`: the code and message of the current one, then of those after it.
#[derive(Default)]
struct Warnings(VecDeque<[Value; 2]>);

impl NativeState for Warnings {}

/// A `mysqli_warning` for the last statement, if it had any.
pub fn warnings(cx: &mut Context, session: &Rc<Session>) -> Result<Option<Object>> {
    let read = |cx: &mut Context| -> Attempt<_> {
        let mut list = VecDeque::new();
        session.query(cx, b"SHOW WARNINGS")?;
        if let Some(mut rows) = ResultSet::claim(session, Encoding::TypedText, None) {
            while rows.advance()? {
                list.extend(rows.with_row(|row| [1, 2].map(|column| row.get(column).copied().into()))?);
            }
        }
        Ok(list)
    };
    if session.connection().status.warnings == 0 {
        return Ok(None);
    }
    match read(cx) {
        Ok(list) if !list.is_empty() => cx.instantiate_with("mysqli_warning", Warnings(list)).map(Some),
        Err(Fault::Thrown(throw)) => Err(throw),
        _ => Ok(None),
    }
}

fn current(cx: &mut Context, this: This<'_, Warnings>) -> Result<[Value; 2]> {
    let current = this.get().0.front().cloned();
    current.ok_or_else(|| super::already_closed(cx, this.object()))
}

impl MysqliWarningMethods for Natives {
    fn get_errno(cx: &mut Context, this: This<'_, Warnings>) -> Result<i64> {
        current(cx, this)?[0].to_int(cx)
    }

    fn get_message(cx: &mut Context, this: This<'_, Warnings>) -> Result<Str> {
        current(cx, this)?[1].to_str(cx)
    }

    fn next(_: &mut Context, this: This<'_, Warnings>) -> Result<bool> {
        let list = &mut this.get_mut().0;
        Ok(list.len() > 1 && list.pop_front().is_some())
    }
}

impl MysqliDriverMethods for Natives {
    fn get_driver_version(cx: &mut Context, _: &Object) -> Result<i64> {
        cx.raise(Level::DEPRECATED, b"The driver_version property is deprecated").map(|()| 101_009)
    }

    fn get_report_mode(cx: &mut Context, _: &Object) -> Result<i64> {
        Ok(mode(cx))
    }

    fn set_report_mode(cx: &mut Context, _: &Object, mode: i64) -> Result {
        Self::mysqli_report(cx, mode)
    }
}

impl Functions for Natives {
    fn mysqli_report(cx: &mut Context, mode: i64) -> Result {
        cx.request_state::<Reporting>().mode = mode;
        Ok(())
    }
}
