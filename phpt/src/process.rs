//! Runs one command within limits.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use wait_timeout::ChildExt;

/// Past this the pipe closes, which stops a script that prints without end.
const MAX_OUTPUT: u64 = 16 << 20;

/// What a command left behind.
pub struct Finished {
    pub status: ExitStatus,
    /// Standard output and standard error, in the order written.
    pub output: Vec<u8>,
}

/// Runs a command to its end, or kills it when the time is up.
pub fn run(mut command: Command, input: &[u8], timeout: Duration) -> io::Result<Finished> {
    let (reader, writer) = io::pipe()?;
    let mut child = command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    // The command holds copies of the pipe's writing end, which would keep it open.
    drop(command);

    // Neither thread is joined, since a process that the script left behind may hold either pipe.
    let (stdin, input) = (child.stdin.take(), input.to_vec());
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut output = Vec::new();
        _ = sender.send(reader.take(MAX_OUTPUT).read_to_end(&mut output).map(|_| output));
    });

    let timed_out = || io::Error::new(io::ErrorKind::TimedOut, format!("no end after {timeout:?}"));
    let Some(status) = child.wait_timeout(timeout)? else {
        child.kill()?;
        child.wait()?;
        return Err(timed_out());
    };
    Ok(Finished { status, output: receiver.recv_timeout(timeout).map_err(|_| timed_out())?? })
}
