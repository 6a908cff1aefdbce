//! A stay in libxml2, during which it may report errors and call back into PHP.
//!
//! Errors wait until libxml2 has returned. Streams, entity loaders and handlers cannot wait, and may do anything to the
//! trees that libxml2 is working on, so no node is freed until the outermost session has ended.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;
use std::sync::Once;

use howdah_ext_api::loadable::{Context, Result, Throw};

use super::errors::{self, Diagnostic, Style};
use super::{Node, streams, sys};

struct Session<'a> {
    cx: &'a mut Context,
    diagnostics: Vec<Diagnostic>,
    thrown: Option<Throw>,
}

thread_local! {
    /// The session whose C code is running. It is null while PHP runs, which may switch to a fiber with another.
    static CURRENT: Cell<*mut Session<'static>> = const { Cell::new(null_mut()) };
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    static KEPT: RefCell<Vec<Node>> = const { RefCell::new(Vec::new()) };
    static HAS_HOOKS: Cell<bool> = const { Cell::new(false) };
}

pub(super) fn is_running() -> bool {
    DEPTH.get() > 0
}

pub(super) fn keep_until_done(node: Node) {
    KEPT.with_borrow_mut(|kept| kept.push(node));
}

/// Sends libxml2's errors and input through this crate. It keeps all but the entity loader by thread.
pub fn install_hooks() {
    static LOADER: Once = Once::new();
    if HAS_HOOKS.replace(true) {
        return;
    }
    sys::xmlInitParser();
    LOADER.call_once(streams::install_entity_loader);
    // SAFETY: each hook has the signature that libxml2 expects, and this library is never unloaded.
    unsafe {
        sys::xmlSetStructuredErrorFunc(null_mut(), errors::record);
        sys::xmlSetGenericErrorFunc(null_mut(), errors::ignore);
        sys::xmlParserInputBufferCreateFilenameDefault(streams::open_input);
    }
}

/// Ends a session, even if a panic does.
struct Guard(*mut Session<'static>);

impl Drop for Guard {
    fn drop(&mut self) {
        CURRENT.set(self.0);
        DEPTH.set(DEPTH.get() - 1);
        if !is_running() {
            drop(KEPT.take());
        }
    }
}

/// Runs calls of libxml2, and then reports the errors that it had.
pub fn run<T>(cx: &mut Context, style: Style, calls: impl FnOnce() -> T) -> Result<T> {
    let mut session = Session { cx, diagnostics: Vec::new(), thrown: None };
    DEPTH.set(DEPTH.get() + 1);
    let guard = Guard(CURRENT.replace((&raw mut session).cast()));
    let result = calls();
    drop(guard);
    session.thrown.map_or(Ok(()), Err)?;
    crate::libxml::report(session.cx, session.diagnostics, style).map(|()| result)
}

fn with_session<T>(action: impl FnOnce(&mut Session) -> Option<T>) -> Option<T> {
    let current = CURRENT.replace(null_mut());
    // SAFETY: `run` is waiting for libxml2 and does not touch its session, which is lent to one caller at a time.
    let result = unsafe { current.as_mut() }.and_then(action);
    CURRENT.set(current);
    result
}

pub(super) fn add_diagnostic(diagnostic: Diagnostic) {
    with_session(|session| {
        session.diagnostics.push(diagnostic);
        Some(())
    });
}

/// Runs PHP for a callback from libxml2. After one has thrown, none runs for the rest of the session.
pub(super) fn call_back<T>(action: impl FnOnce(&mut Context) -> Result<T>) -> Option<T> {
    with_session(|Session { cx, thrown, .. }| {
        if thrown.is_some() {
            return None;
        }
        let result = catch_unwind(AssertUnwindSafe(|| action(cx)));
        let result = result.unwrap_or_else(|_| Err(cx.error("Error", "The XML extension has failed")));
        result.map_err(|throw| *thrown = Some(throw)).ok()
    })
}
