//! One call that runs transfers: it takes libcurl's events to the script's callables, streams and output.

use std::ffi::c_int;
use std::io::Write;
use std::rc::Rc;

use curl_sys as sys;
use howdah_ext_api::loadable::{Callable, Context, Object, Result, Str, Throw, Value, cat};

use crate::handle::{Channel, Hook, Target, handle, state};
use crate::libcurl::{Easy, Endpoints, Events, Id};
use crate::multi::MultiHandle;

/// The object that the call was made on.
#[derive(Clone, Copy)]
pub enum Owner<'a> {
    Easy(&'a Object),
    Multi(&'a Object),
}

/// What a callback threw. It cannot pass through libcurl, so it stops that transfer and waits for the call to end.
enum Interruption {
    /// Caught for now, so that the other transfers' callbacks still run.
    Exception(Object),
    /// An `exit` or a fatal error, after which no PHP code runs.
    Halt(Throw),
}

/// Listens to the transfers of one call.
pub struct Session<'a> {
    cx: &'a mut Context,
    owner: Owner<'a>,
    interruption: Option<Interruption>,
}

impl<'a> Session<'a> {
    /// Runs `call`, and then throws what a callback threw during it.
    pub fn run<T>(cx: &'a mut Context, owner: Owner<'a>, call: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let mut session = Self { cx, owner, interruption: None };
        let result = call(&mut session);
        match session.interruption {
            None => Ok(result),
            Some(Interruption::Exception(exception)) => Err(session.cx.throw(exception)),
            Some(Interruption::Halt(throw)) => Err(throw),
        }
    }

    /// Handles an event of the `CurlHandle` with this id.
    fn on<T>(&mut self, easy: Id, event: impl FnOnce(&mut Context, &Object) -> Result<T>) -> Option<T> {
        let object = match self.owner {
            _ if matches!(self.interruption, Some(Interruption::Halt(_))) => None,
            Owner::Easy(object) => Some(object.clone()),
            Owner::Multi(multi) => state::<MultiHandle>(multi).borrow().member(easy),
        }?;
        event(self.cx, &object).map_err(|throw| self.interrupt(throw)).ok()
    }

    fn interrupt(&mut self, throw: Throw) {
        match self.cx.catch(throw) {
            Ok(exception) => _ = self.interruption.get_or_insert(Interruption::Exception(exception)),
            Err(throw) => self.interruption = Some(Interruption::Halt(throw)),
        }
    }
}

impl Events for Session<'_> {
    fn body(&mut self, easy: Id, data: &[u8]) -> Option<usize> {
        self.on(easy, |cx, object| {
            let target = handle(object).borrow().options.body;
            match target {
                Target::Standard => cx.echo(data)?,
                Target::Returned => {
                    // The buffer is not on the request's heap, but the string that it becomes will be.
                    let length = handle(object).borrow().received.len() + data.len();
                    cx.reserve(length, 1)?;
                    handle(object).borrow_mut().received.extend_from_slice(data);
                }
                Target::Stream => return write(cx, object, Channel::Body, data),
                Target::Hook => return Ok(call(cx, object, Hook::Write, [data.into()])?.to_int(cx)? as usize),
            }
            Ok(data.len())
        })
    }

    fn header(&mut self, easy: Id, line: &[u8]) -> Option<usize> {
        self.on(easy, |cx, object| {
            let target = handle(object).borrow().options.header;
            match target {
                Target::Standard | Target::Returned => Ok(line.len()),
                Target::Stream => write(cx, object, Channel::Header, line),
                Target::Hook => Ok(call(cx, object, Hook::Header, [line.into()])?.to_int(cx)? as usize),
            }
        })
    }

    fn read(&mut self, easy: Id, buffer: &mut [u8]) -> Option<usize> {
        self.on(easy, |cx, object| {
            let answer = match stream(object, Channel::Upload) {
                stream if has(object, Hook::Read) => {
                    call(cx, object, Hook::Read, [stream.into(), buffer.len().into()])?
                }
                Some(stream) => cx.call_function("fread", &[stream, buffer.len().into()])?,
                None => Value::NULL,
            };
            let Some(data) = answer.as_str() else {
                // Any other number would have libcurl send bytes that the script never gave.
                let signals = [sys::CURL_READFUNC_ABORT, sys::CURL_READFUNC_PAUSE];
                return Ok(answer
                    .as_int()
                    .map(|code| code as usize)
                    .filter(|code| signals.contains(code))
                    .unwrap_or(0));
            };
            let length = data.len().min(buffer.len());
            buffer[..length].copy_from_slice(&data[..length]);
            Ok(length)
        })
    }

    fn debug(&mut self, easy: Id, kind: sys::curl_infotype, data: &[u8]) {
        self.on(easy, |cx, object| {
            let easy = Rc::clone(&handle(object).borrow().easy);
            let is_hooked = has(object, Hook::Debug);
            if !is_hooked && !handle(object).borrow().options.keeps_request_header {
                return easy.while_logging(|| log(cx, object, kind, data));
            }
            if kind == sys::CURLINFO_HEADER_OUT {
                handle(object).borrow_mut().request_header = Some(Str::new(data));
            }
            easy.while_logging(|| call(cx, object, Hook::Debug, [kind.into(), data.into()]).map(drop))
        });
    }

    fn progress(&mut self, easy: Id, counts: [i64; 4]) -> Option<c_int> {
        self.on(easy, |cx, object| {
            let hook = if has(object, Hook::TransferInfo) { Hook::TransferInfo } else { Hook::Progress };
            Ok((call(cx, object, hook, counts.map(Value::int))?.to_int(cx)? != 0).into())
        })
    }

    fn wildcard(&mut self, easy: Id, pattern: &[u8], name: &[u8]) -> Option<c_int> {
        self.on(easy, |cx, object| {
            Ok(call(cx, object, Hook::Wildcard, [pattern.into(), name.into()])?.to_int(cx)? as c_int)
        })
    }

    fn connected(&mut self, easy: Id, Endpoints { remote, local }: Endpoints<'_>) -> Option<c_int> {
        self.on(easy, |cx, object| {
            let arguments = [remote.0.into(), local.0.into(), remote.1.into(), local.1.into()];
            let answer = call(cx, object, Hook::Connected, arguments)?;
            let rule =
                "The CURLOPT_PREREQFUNCTION callback must return either CURL_PREREQFUNC_OK or CURL_PREREQFUNC_ABORT";
            verdict(cx, &answer, rule)
        })
    }

    fn host_key(&mut self, easy: Id, kind: c_int, key: &[u8]) -> Option<c_int> {
        self.on(easy, |cx, object| {
            let answer = call(cx, object, Hook::HostKey, [kind.into(), key.into(), key.len().into()])?;
            let rule =
                "The CURLOPT_SSH_HOSTKEYFUNCTION callback must return either CURLKHMATCH_OK or CURLKHMATCH_MISMATCH";
            verdict(cx, &answer, rule)
        })
    }

    fn push(&mut self, parent: Id, pushed: Rc<Easy>, headers: &[&[u8]]) -> bool {
        let Owner::Multi(multi) = self.owner else { return false };
        self.on(parent, |cx, parent| crate::multi::offer_push(cx, multi, parent, pushed, headers)).unwrap_or(false)
    }
}

/// Looks up the value of an option that takes a callable or null.
pub fn callback_option(cx: &mut Context, option: &str, value: &Value) -> Result<Option<Callable>> {
    if value.is_null() {
        return Ok(None);
    }
    let exception = match cx.callable_argument(2, value, false) {
        Ok(callable) => return Ok(Some(callable)),
        Err(throw) => cx.catch(throw)?,
    };
    // The host's message has the reason, but not the option's name.
    let message = cx.call_method(&exception, "getMessage", &[])?.to_str(cx)?;
    let Some((_, reason)) = message.as_utf8().and_then(|message| message.split_once("valid callback, ")) else {
        return Err(cx.throw(exception));
    };
    let position = if &cx.function_name()[..] == b"curl_setopt" { 3 } else { 2 };
    Err(cx.argument_exception(
        "TypeError",
        position,
        cat!("must be a valid callback for option ", option, ", ", reason),
    ))
}

/// Unsets, with a warning, each stream that the script has closed since it set it.
pub fn drop_closed_streams(cx: &mut Context, object: &Object) -> Result {
    for (channel, option, fallback) in [
        (Channel::Log, "CURLOPT_STDERR", "stderr"),
        (Channel::Upload, "CURLOPT_INFILE", "default"),
        (Channel::Header, "CURLOPT_WRITEHEADER", "default"),
        (Channel::Body, "CURLOPT_FILE", "default"),
    ] {
        if stream(object, channel).and_then(Value::into_resource).is_some_and(|stream| !stream.is_open()) {
            handle(object).borrow_mut().set_stream(channel, None);
            cx.warn(cat!(option, " resource has gone away, resetting to ", fallback))?;
        }
    }
    Ok(())
}

fn has(object: &Object, hook: Hook) -> bool {
    handle(object).borrow().options.hooks.contains_key(&hook)
}

fn stream(object: &Object, channel: Channel) -> Option<Value> {
    handle(object).borrow().options.streams.get(&channel).cloned()
}

/// Calls a hook with the handle and these arguments. One that is not set gives null.
fn call<const N: usize>(cx: &mut Context, object: &Object, hook: Hook, arguments: [Value; N]) -> Result<Value> {
    let Some(callable) = handle(object).borrow().options.hooks.get(&hook).cloned() else { return Ok(Value::NULL) };
    let mut all = [object.into(), Value::NULL, Value::NULL, Value::NULL, Value::NULL];
    all[1..].iter_mut().zip(arguments).for_each(|(slot, argument)| *slot = argument);
    handle(object).borrow_mut().running_hooks += 1;
    let answer = cx.call(&callable, &all[..=N]);
    handle(object).borrow_mut().running_hooks -= 1;
    answer
}

fn write(cx: &mut Context, object: &Object, channel: Channel, data: &[u8]) -> Result<usize> {
    Ok(cx.call_function("fwrite", &[stream(object, channel).into(), data.into()])?.to_int(cx)? as usize)
}

/// Writes a line of `CURLOPT_VERBOSE`, as libcurl would.
fn log(cx: &mut Context, object: &Object, kind: sys::curl_infotype, data: &[u8]) -> Result {
    let line = match kind {
        sys::CURLINFO_TEXT => cat!("* ", data),
        sys::CURLINFO_HEADER_IN => cat!("< ", data),
        sys::CURLINFO_HEADER_OUT => cat!("> ", data),
        _ => return Ok(()),
    };
    match stream(object, Channel::Log) {
        Some(_) => _ = write(cx, object, Channel::Log, &line)?,
        None => _ = std::io::stderr().write_all(&line),
    }
    Ok(())
}

/// Checks the answer of a hook that must say 0 for yes or 1 for no.
fn verdict(cx: &mut Context, answer: &Value, rule: &str) -> Result<c_int> {
    match answer.as_int() {
        Some(verdict @ (0 | 1)) => Ok(verdict as c_int),
        Some(_) => Err(cx.error("ValueError", rule)),
        None => Err(cx.error("TypeError", rule)),
    }
}
