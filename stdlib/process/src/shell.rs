//! Running a command through the shell, and quoting for it.

use std::io;

use howdah_ext_api::linked::*;
use howdah_stdlib_files::device::{Child, Device};
use howdah_stdlib_files::failure::{checked, refuse};
use howdah_stdlib_files::handle::Handle;
use howdah_stdlib_files::handles::resource_or_false;
use howdah_stdlib_files::location::check_path;
use howdah_stdlib_files::stream::{Origin, Stream};
use rustix::pipe::{PipeFlags, pipe_with};

use crate::spawn::Program;

howdah_ext_api::declarations!("shell");

/// A stream from a command's output, or to its input.
pub fn pipe_stream(cx: &mut Context, command: &[u8], mode: Str) -> io::Result<Stream> {
    let (reader, writer) = pipe_with(PipeFlags::CLOEXEC)?;
    let (own, theirs) = if mode.starts_with(b"r") { (reader, (1, writer)) } else { (writer, (0, reader)) };
    cx.flush_output();
    let child = Child(Program { descriptors: vec![theirs], ..Program::shell(command) }.spawn()?);
    Ok(Stream::new(Device::Process(own, child), Origin::Process, mode, None))
}

/// Runs a command, hands its output to `read`, and assigns its exit code.
fn run<T>(
    cx: &mut Context,
    command: &Str,
    result_code: Option<&Ref>,
    read: impl FnOnce(&mut Context, &Handle) -> Result<T>,
) -> Result<Option<T>> {
    if command.is_empty() {
        return Err(cx.argument_error(1, "must not be empty"));
    }
    check_path(cx, 1, command)?;
    let Ok(output) = pipe_stream(cx, command, "rb".into()).map(Handle::from) else {
        return refuse(cx, cat!("Unable to fork [", command, "]"));
    };
    let result = read(cx, &output)?;
    let code = finish(cx, &output)?;
    result_code.map_or(Ok(()), |variable| cx.assign(variable, code.into())).map(|()| Some(result))
}

/// Closes a stream to or from a command, and gives the command's exit code.
pub fn finish(cx: &mut Context, stream: &Handle) -> Result<i64> {
    let Device::Process(pipe, mut child) = stream.close(cx)? else { return Ok(-1) };
    drop(pipe);
    Ok(child.wait())
}

fn trimmed(line: &Str) -> Str {
    line.slice(..line.iter().rposition(|byte| !byte.is_ascii_whitespace() && *byte != 0x0b).map_or(0, |last| last + 1))
}

/// Shows each line to `each`, and gives the last without its trailing space.
fn last_line(cx: &mut Context, output: &Handle, mut each: impl FnMut(&mut Context, &Str) -> Result) -> Result<Str> {
    let mut last = Str::empty();
    while let Some(line) = output.read_line(cx, usize::MAX)? {
        each(cx, &line)?;
        last = line;
    }
    Ok(trimmed(&last))
}

/// The bytes of a first argument. As in PHP, those that are no UTF-8 are dropped, lest they swallow a quote.
fn quotable(cx: &mut Context, text: &Str, noun: &str) -> Result<Vec<u8>> {
    check_path(cx, 1, text)?;
    // SAFETY: the call takes only a number.
    let longest = unsafe { libc::sysconf(libc::_SC_ARG_MAX) };
    // There must be room for two quotes and a NUL.
    if text.len() as i64 + 3 > longest {
        return Err(cx.error("ValueError", cat!(noun, " exceeds the allowed length of ", longest, " bytes")));
    }
    Ok(text.utf8_chunks().flat_map(|chunk| chunk.valid().bytes()).collect())
}

/// A command in which the shell finds nothing special but paired quotes.
pub fn escape_command(cx: &mut Context, command: &Str) -> Result<Str> {
    let (text, mut escaped, mut open_quote) = (quotable(cx, command, "Command")?, StrBuf::new(), None);
    for (index, &byte) in text.iter().enumerate() {
        let is_special = match byte {
            // Quotes that pair up stay as they are.
            b'"' | b'\'' if open_quote.take_if(|quote| *quote == byte).is_some() => false,
            b'"' | b'\'' if open_quote.is_none() && text[index + 1..].contains(&byte) => {
                open_quote.replace(byte).is_some()
            }
            _ => b"\"'#&;`|*?~<>^()[]{}$\\\n".contains(&byte),
        };
        escaped.extend(&[b'\\', byte][usize::from(!is_special)..]);
    }
    Ok(escaped.finish())
}

impl Functions for Natives {
    fn exec(cx: &mut Context, command: &Str, output: Option<&Ref>, result_code: Option<&Ref>) -> Result<Option<Str>> {
        run(cx, command, result_code, |cx, stream| {
            let Some(output) = output else { return last_line(cx, stream, |_, _| Ok(())) };
            if output.get().as_array().is_none() {
                cx.assign(output, Array::new().into())?;
            }
            last_line(cx, stream, |cx, line| {
                output.with_array(|lines| lines.push(trimmed(line)));
                cx.reserve(1, size_of::<Value>()).map(drop)
            })
        })
    }

    fn system(cx: &mut Context, command: &Str, result_code: Option<&Ref>) -> Result<Option<Str>> {
        run(cx, command, result_code, |cx, stream| last_line(cx, stream, |cx, line| cx.echo(line)))
    }

    fn passthru(cx: &mut Context, command: &Str, result_code: Option<&Ref>) -> Result<Option<Value>> {
        Ok(run(cx, command, result_code, |cx, stream| stream.pass_through(cx))?.is_none().then_some(Value::FALSE))
    }

    fn shell_exec(cx: &mut Context, command: &Str) -> Result<Value> {
        let output = run(cx, command, None, |cx, stream| stream.read_all(cx, usize::MAX))?;
        Ok(output.map_or(Value::FALSE, |output| Some(output).filter(|output| !output.is_empty()).into()))
    }

    fn popen(cx: &mut Context, command: &Str, mode: &Str) -> Result<Value> {
        check_path(cx, 1, command)?;
        if !matches!(&mode[..], b"r" | b"rb" | b"re" | b"w" | b"wb" | b"we") {
            return Err(cx.argument_error(2, r#"must be one of "r", "rb", "w", or "wb""#));
        }
        let stream = pipe_stream(cx, command, mode.clone());
        let stream = checked(cx, &cat!(command, ",", mode), stream)?;
        Ok(resource_or_false(cx, stream))
    }

    fn escapeshellarg(cx: &mut Context, arg: &Str) -> Result<Str> {
        let text = quotable(cx, arg, "Argument")?;
        let pieces = Vec::from_iter(text.split(|&byte| byte == b'\''));
        Ok(Str::concat(&[b"'", &pieces.join(&br"'\''"[..]), b"'"]))
    }

    fn escapeshellcmd(cx: &mut Context, command: &Str) -> Result<Str> {
        escape_command(cx, command)
    }
}
