//! The workers' lives: deaths, limits, reloads and the end.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use rustix::process::Signal;

use crate::output::AWAIT;
use crate::{Home, wait_for};

const BUSY: &str = "workers{state=\"busy\"}";

fn site() -> Home {
    Home::with(&[
        ("index.php", "<?php echo getmypid();"),
        ("slow.php", &format!("<?php {AWAIT} await(); echo 'slow';")),
        ("dies.php", "<?php if ($_GET) { echo 'part'; flush(); } posix_kill(getmypid(), SIGKILL);"),
        ("precision.php", "<?php echo ini_get('precision');"),
    ])
}

#[test]
fn a_slow_script_delays_no_request_while_a_worker_is_free() {
    let server = site().serve("--workers 2");
    let mut slow = server.connect();
    slow.ask("/slow.php", "");
    server.wait_for_metric(BUSY, 1);
    server.check(&[("/precision.php", 200, "14"); 10]);
    server.home.write("go", "");
    assert_eq!(slow.response().body, "slow");
}

#[test]
fn a_dead_worker_costs_one_502_and_is_replaced() {
    let server = site().serve("--workers 1");
    let [mut slow, mut fatal] = [(); 2].map(|()| server.connect());
    slow.ask("/slow.php", "");
    server.wait_for_metric(BUSY, 1);
    fatal.ask("/dies.php", "");
    server.wait_for_metric("queued_requests", 1);
    // More than the queue's socket holds.
    let mut waiting = Vec::from_iter((0..400).map(|_| server.connect()));
    waiting.iter_mut().for_each(|client| _ = client.ask("/precision.php", ""));
    server.wait_for_metric("queued_requests", 401);
    server.home.write("go", "");
    assert_eq!([slow.response().status, fatal.response().status], [200, 502]);
    waiting.iter_mut().for_each(|client| assert_eq!(client.response().body, "14"));
    assert_eq!(server.metric("worker_exits_total{reason=\"died\"}"), 1);
    server.wait_for_log("was killed by signal 9");
}

#[test]
fn a_response_that_is_cut_short_does_not_look_complete() {
    let server = site().serve("");
    let mut client = server.connect();
    client.ask("/dies.php?late", "").head();
    assert_eq!(client.rest(), "4\r\npart\r\n");
}

#[test]
fn a_process_that_a_script_forks_is_no_worker() {
    let server = site().serve("--workers 1");
    server
        .home
        .write("forks.php", "<?php if (pcntl_fork()) { pcntl_wait($status); echo 'parent'; } else echo 'child';");
    server.check(&[("/forks.php", 200, "parent"); 2]);
}

#[test]
fn a_worker_that_hangs_is_killed() {
    let server = site().serve("--workers 1 -d Server.RequestTimeout=2");
    server.check(&[("/slow.php", 504, "504 Gateway Timeout\n"), ("/precision.php", 200, "14")]);
}

#[test]
fn workers_are_recycled_by_count_and_by_size() {
    let server = site().serve("--workers 1 -d Server.MaxRequests=3");
    assert_eq!(HashSet::<String>::from_iter((0..9).map(|_| server.get("/").body)).len(), 3);
    let server = site().serve("--workers 1 -d Server.MaxMemory=1M");
    let first = server.get("/").body;
    wait_for(|| (server.get("/").body.parse::<u32>().unwrap().to_string() != first).then_some(()));
}

#[test]
fn a_reload_under_load_loses_no_request() {
    let home = site();
    home.write("../php.ini", "precision = 0");
    let (server, is_done) = (home.serve("-c php.ini --workers 2"), AtomicBool::new(false));
    let load = || {
        let mut client = server.connect();
        while !is_done.load(Ordering::Relaxed) {
            assert_eq!([client.get("/", "").status, server.get("/").status], [200, 200]);
        }
    };
    let reload = || {
        for round in 1..=5 {
            server.home.write("../php.ini", &format!("precision = {round}"));
            server.signal(Signal::HUP);
            server.wait_for_metric("reloads_total", round);
            server.check(&[("/precision.php", 200, &round.to_string())]);
        }
    };
    thread::scope(|scope| {
        (0..4).for_each(|_| _ = scope.spawn(load));
        let outcome = scope.spawn(reload).join();
        is_done.store(true, Ordering::Relaxed);
        outcome.unwrap();
    });
    server.wait_for_metric("worker_exits_total{reason=\"retired\"}", 10);

    server.home.write("../php.ini", "precision = 9\nJit.Mode = sideways");
    server.signal(Signal::HUP);
    server.wait_for_log("cannot reload: invalid value");
    server.check(&[("/precision.php", 200, "5")]);
}

#[test]
fn a_drain_answers_every_request_and_then_exits() {
    let mut server = site().serve("--workers 1 --access-log access.log");
    let [mut running, mut queued, mut arriving] = [(); 3].map(|()| server.connect());
    running.ask("/slow.php", "");
    server.wait_for_metric(BUSY, 1);
    queued.ask("/precision.php", "User-Agent: a\"b\r\n");
    arriving.send("GET /precision.php HTTP/1.1\r\n");
    assert_eq!(server.status("/health").body, "ok\n");
    server.signal(Signal::TERM);
    wait_for(|| (server.status("/health").status == 503).then_some(()));
    arriving.send("Host: a\r\n\r\n");
    server.home.write("go", "");
    for (mut client, body) in [(running, "slow"), (queued, "14"), (arriving, "14")] {
        let response = client.response();
        assert_eq!((&*response.body, response.header("Connection")), (body, Some("close")));
    }
    assert!(wait_for(|| server.process.0.try_wait().unwrap()).success());
    let log = server.home.read("../access.log");
    assert_eq!(log.lines().count(), 3);
    assert!(log.contains(r#" +0000] "GET /precision.php HTTP/1.1" 200 2 "-" "a\"b" "#), "{log}");
}

#[test]
fn a_drain_does_not_wait_for_ever() {
    let mut server = site().serve("-d Server.DrainTimeout=1");
    let mut client = server.connect();
    client.ask("/slow.php", "");
    server.wait_for_metric(BUSY, 1);
    server.signal(Signal::TERM);
    assert_eq!(client.rest(), "");
    wait_for(|| server.process.0.try_wait().unwrap());
}
