//! The way in for a fuzzer: a protocol's reading of what a client sends, with no socket and no worker.

use std::cell::RefCell;

use crate::exchange::{Action, Answer, Progress, Protocol, Reception};
use crate::fastcgi::FastCgi;
use crate::front::Services;
use crate::listener::Endpoints;
use crate::outbox::Outbox;
use crate::site::Site;
use crate::{Options, Variables};

thread_local! {
    static SERVICES: RefCell<Services> = {
        let options = Options::new(env!("CARGO_MANIFEST_DIR").into());
        Services::new(&options, Site::new(&options).expect("a folder"), None).expect("a pool").into()
    };
}

/// Reads a FastCGI connection whose bytes arrive `piece` at a time. Gives the script that each request would run.
pub fn fastcgi(input: &[u8], piece: usize) -> Vec<Vec<u8>> {
    let (mut protocol, mut outbox) = (FastCgi::default(), Outbox::default());
    let endpoints = &Endpoints { client: Default::default(), server: Default::default() };
    let (mut scripts, mut read, mut arrived) = (Vec::new(), 0, 0);
    loop {
        let mut unread = &input[read..arrived];
        let progress = SERVICES.with_borrow_mut(|services| {
            let summary = &mut Default::default();
            protocol.receive(&mut unread, Reception { services, endpoints, outbox: &mut outbox, summary })
        });
        read = arrived - unread.len();
        match progress {
            Ok(Progress::Complete(action)) => {
                if let Action::Run(job) = action {
                    scripts.extend(Variables::new(&job.variables).get("SCRIPT_FILENAME").map(Vec::from));
                }
                protocol.start_response(Answer::bare(200).head(), "", &mut outbox);
                if !protocol.end_response(&mut outbox) {
                    return scripts;
                }
            }
            Ok(_) if arrived < input.len() => arrived = input.len().min(arrived + piece),
            _ => return scripts,
        }
    }
}
