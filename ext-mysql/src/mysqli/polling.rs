//! Waiting for the replies to asynchronous queries.

use std::rc::Rc;

use howdah_ext_api::loadable::*;
use rustix::event::{PollFd, PollFlags, Timespec};

use super::link::{self, Link};
use crate::client::Phase;
use crate::session::Session;

type Links = Vec<(Value, Rc<Session>)>;

fn links(cx: &mut Context, position: usize, variable: &Ref) -> Result<Links> {
    let links = variable.get().into_array().unwrap_or_default();
    let session = |value: Value| {
        let this = value.as_object().and_then(This::<Link>::of);
        let this = this
            .ok_or_else(|| cx.argument_exception("TypeError", position, "must only contain objects of type mysqli"))?;
        link::session(cx, this).map(|session| (value.clone(), session))
    };
    links.values().map(session).collect()
}

/// Which of the sessions have something to read within the time.
fn readable(sessions: &Links, mut timeout: Timespec) -> std::io::Result<Vec<bool>> {
    // A link may be listed twice.
    let connections: Vec<_> = sessions.iter().map(|(_, session)| session.inspect()).collect();
    let descriptors: Vec<_> = connections.iter().map(|connection| connection.descriptor()).collect();
    if descriptors.iter().any(Option::is_none) {
        timeout = Timespec::default();
    }
    let mut watched: Vec<_> = descriptors.iter().flatten().map(|socket| PollFd::new(socket, PollFlags::IN)).collect();
    rustix::event::poll(&mut watched, Some(&timeout))?;
    let mut events = watched.iter().map(|socket| !socket.revents().is_empty());
    Ok(descriptors.iter().map(|socket| socket.is_none() || events.next() == Some(true)).collect())
}

pub fn poll(
    cx: &mut Context,
    read: &Ref,
    error: &Ref,
    reject: &Ref,
    seconds: i64,
    microseconds: i64,
) -> Result<Option<i64>> {
    if seconds < 0 || microseconds < 0 {
        return Err(cx.argument_error(4 + usize::from(seconds >= 0), "must be greater than or equal to 0"));
    }
    if read.get().is_null() && error.get().is_null() {
        return Err(cx.error("ValueError", "No stream arrays were passed"));
    }
    let is_waiting = |(_, session): &(Value, Rc<Session>)| session.inspect().phase() == Phase::Reply;
    let (waiting, idle): (Links, Links) = links(cx, 1, read)?.into_iter().partition(is_waiting);
    let has_none_waiting = !links(cx, 2, error)?.iter().any(is_waiting) && waiting.is_empty();
    cx.assign(reject, Array::from_iter(idle.into_iter().map(|(link, _)| link)).into())?;
    let timeout =
        Timespec { tv_sec: seconds.saturating_add(microseconds / 1_000_000), tv_nsec: microseconds % 1_000_000 * 1000 };
    let ready = if has_none_waiting {
        Err("All arrays passed are clear".into())
    } else {
        readable(&waiting, timeout).map_err(|cause| format!("Unable to select: {cause}"))
    };
    let ready = ready.map(Some).or_else(|problem: String| cx.warn(problem).map(|()| None))?;
    let links = waiting.into_iter().zip(ready.iter().flatten()).filter(|(_, is_ready)| **is_ready);
    let links = Array::from_iter(links.map(|((link, _), _)| link));
    let count = ready.is_some().then(|| links.len() as i64);
    // A connection that fails becomes readable, so none is ever left among the errors.
    for (variable, links) in [(read, links), (error, Array::new())] {
        if !variable.get().is_null() {
            cx.assign(variable, links.into())?;
        }
    }
    Ok(count)
}
