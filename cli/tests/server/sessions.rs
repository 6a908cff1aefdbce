//! What lasts from one request to the next: sessions, in files and in Redis, and APCu's cache.

use std::os::unix::net::UnixStream;
use std::process::{Command, Stdio};

use rustix::process::Signal;

use crate::client::Response;
use crate::{Home, Process, nginx, wait_for};

const LOGIN: &str = "<?php session_start();
    if (isset($_GET['user'])) { session_regenerate_id(true); $_SESSION['user'] = $_GET['user']; }
    if (isset($_GET['logout'])) session_destroy();
    echo $_SESSION['user'] ?? 'nobody', ' on ', get_cfg_var('name');";

/// The header that sends a response's cookie back.
fn cookie(response: &Response) -> String {
    format!("Cookie: {}\r\n", response.header("Set-Cookie").unwrap().split(';').next().unwrap())
}

#[test]
fn one_cookie_is_sent_and_only_when_it_is_new() {
    let settings = "-d name=a -d session.cookie_httponly=1 -d session.cookie_samesite=Lax -d session.use_strict_mode=1";
    let server = Home::with(&[("index.php", LOGIN)]).serve(settings);
    let login = server.get("/?user=al");
    let cookies = Vec::from_iter(login.head.iter().filter_map(|line| line.strip_prefix("Set-Cookie: PHPSESSID=")));
    assert_eq!(Vec::from_iter(cookies.iter().map(|cookie| &cookie[32..])), ["; path=/; HttpOnly; SameSite=Lax"]);
    assert_eq!(login.header("Cache-Control"), Some("no-store, no-cache, must-revalidate"));
    for (headers, body, is_cookie_sent) in [
        (&*cookie(&login), "al on a", false),
        ("Cookie: PHPSESSID=made-up\r\n", "nobody on a", true),
        ("Cookie: PHPSESSID[]=list\r\n", "nobody on a", true),
    ] {
        let response = server.connect().get("/", headers);
        assert_eq!((&*response.body, response.header("Set-Cookie").is_some()), (body, is_cookie_sent));
    }
}

#[test]
fn workers_share_the_cache_and_it_outlives_one_that_is_killed() {
    let count = "<?php echo apcu_inc('visits');";
    let die = "<?php apcu_entry('slow', fn () => posix_kill(getmypid(), SIGKILL));";
    let entry = "<?php echo apcu_entry('slow', fn () => 'made');";
    let server = Home::with(&[("count.php", count), ("die.php", die), ("entry.php", entry)]).serve("--workers 1");
    server.check(&[("/count.php", 200, "1")]);
    assert_eq!(server.get("/die.php").status, 502);
    server.check(&[("/count.php", 200, "2"), ("/entry.php", 200, "made")]);
    server.signal(Signal::HUP);
    server.check(&[("/count.php", 200, "3")]);
}

#[test]
fn two_servers_behind_nginx_share_a_login_through_redis() {
    let home = Home::with(&[]);
    let socket = home.folder().join("redis.sock");
    let mut redis = Command::new("redis-server");
    redis.args(["--port", "0", "--save", "", "--unixsocket"]).arg(&socket).current_dir(home.folder());
    let _redis = Process(redis.stdout(Stdio::null()).spawn().expect("Redis is installed"));
    wait_for(|| UnixStream::connect(&socket).ok());

    let settings = format!("-d session.save_handler=redis -d session.save_path=unix://{}", socket.display());
    let servers =
        ["a", "b"].map(|name| Home::with(&[("index.php", LOGIN)]).serve(&format!("{settings} -d name={name}")));
    let [a, b] = servers.each_ref().map(|server| server.address("listening on http://"));
    let _nginx = nginx::start(&home, &format!("server {a}; server {b};"), "location / { proxy_pass http://php; }");
    let mut browser = nginx::connect(&home);

    let login = browser.get("/?user=al", "");
    assert_eq!(login.body, "al on a");
    let visits = ["/", "/", "/?logout", "/"].map(|target| browser.get(target, &cookie(&login)).body);
    assert_eq!(visits, ["al on b", "al on a", "al on b", "nobody on a"]);
}
