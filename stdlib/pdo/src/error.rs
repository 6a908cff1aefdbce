//! SQLSTATE errors, and the three ways in which a script can ask to hear of them.

use howdah_ext_api::linked::*;

/// What went wrong in a database.
#[derive(Clone)]
pub struct Diagnosis {
    pub state: Str,
    /// The database's own code. PDO's errors have none.
    pub code: Option<i64>,
    pub message: Str,
}

/// Why an operation did not finish.
pub enum Fault {
    Database(Diagnosis),
    /// PHP code threw.
    Thrown(Throw),
}

impl From<Throw> for Fault {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

impl Fault {
    /// An error that PDO itself finds.
    pub(crate) fn new(state: &'static str, message: &str) -> Self {
        Self::Database(Diagnosis { state: state.into(), code: None, message: message.into() })
    }
}

/// `PDO::ERRMODE_*`.
#[derive(Clone, Copy, Default)]
pub(crate) enum ErrorMode {
    Silent,
    Warning,
    #[default]
    Exception,
}

impl Diagnosis {
    fn description(&self) -> &'static str {
        let mut lines = include_str!("sqlstates.txt").lines().filter_map(|line| line.split_once(' '));
        lines.find(|(state, _)| state.as_bytes() == &self.state[..]).map_or("<<Unknown error>>", |(_, text)| text)
    }

    pub(crate) fn report(&self, cx: &mut Context, mode: ErrorMode) -> Result {
        let code = self.code.map(|code| cat!(code, " ")).unwrap_or_default();
        let separator = if self.message.is_empty() { "" } else { ": " };
        let message = cat!("SQLSTATE[", self.state, "]: ", self.description(), separator, code, self.message);
        match mode {
            ErrorMode::Silent if self.code.is_some() => Ok(()),
            ErrorMode::Silent | ErrorMode::Warning => cx.warn(message),
            ErrorMode::Exception => self.throw(cx, message, self.state.clone().into()),
        }
    }

    /// Throws as for a connection that could not be made.
    pub(crate) fn refuse<T>(&self, cx: &mut Context) -> Result<T> {
        let code = self.code.unwrap_or(0);
        self.throw(cx, cat!("SQLSTATE[", self.state, "] [", code, "] ", self.message), code.into())
    }

    fn throw<T>(&self, cx: &mut Context, message: Vec<u8>, code: Value) -> Result<T> {
        let exception = cx.construct("PDOException", &[message.into()])?;
        let scope = Some(cx.class_of(&exception));
        let info = if self.code.is_some() {
            error_info(Some(self))
        } else {
            Array::from_iter([Value::from(&self.state), 0.into()])
        };
        cx.set_property(&exception, &"code".into(), code, scope)?;
        cx.set_property(&exception, &"errorInfo".into(), info.into(), scope)?;
        Err(cx.throw(exception))
    }
}

/// The result of `errorCode`.
pub(crate) fn error_code(error: Option<&Diagnosis>) -> Str {
    error.map_or_else(|| "00000".into(), |error| error.state.clone())
}

/// The result of `errorInfo`.
pub(crate) fn error_info(error: Option<&Diagnosis>) -> Array {
    let native = error.filter(|error| error.code.is_some());
    let (code, message) = (native.and_then(|error| error.code), native.map(|error| &error.message));
    Array::from_iter([Value::from(error_code(error)), code.into(), message.into()])
}
