//! How a script's headers and output reach the client.

use crate::{Home, wait_for};

/// Waits until the test has made a file.
pub const AWAIT: &str =
    "function await() { while (!file_exists(__DIR__ . '/go')) { usleep(5000); clearstatcache(); } }";

#[test]
fn a_script_chooses_the_status_and_headers() {
    const HTML: &str = "Content-type: text/html; charset=UTF-8";
    let cases: &[(&str, &[&str])] = &[
        ("", &["HTTP/1.1 200 OK", HTML]),
        ("header('HTTP/1.0 418 Short and stout');", &["HTTP/1.1 418 Short and stout", HTML]),
        ("header('Status: 404 Gone fishing');", &["HTTP/1.1 404 Gone fishing", HTML]),
        ("header('Location: /a');", &["HTTP/1.1 302 Found", "Location: /a", HTML]),
        ("http_response_code(304); echo 'dropped';", &["HTTP/1.1 304 Not Modified"]),
        ("http_response_code(101);", &["HTTP/1.1 500 Internal Server Error", HTML]),
        ("header('Content-Type: text/css');", &["HTTP/1.1 200 OK", "Content-type: text/css;charset=UTF-8"]),
        (
            "header('A: 1'); header('a: 2'); header('A: 3', false); header('B: 1'); header_remove('b');",
            &["HTTP/1.1 200 OK", "a: 2", "A: 3", HTML],
        ),
        (
            "header_register_callback(fn () => header('Late: 1')); echo 1; @header('A: 1');",
            &["HTTP/1.1 200 OK", "Late: 1", HTML],
        ),
        (
            "setcookie('a', 'b c', ['expires' => 5, 'samesite' => 'Lax', 'httponly' => true]); setcookie('d', path: '/e');",
            &[
                "HTTP/1.1 200 OK",
                "Set-Cookie: a=b%20c; expires=Thu, 01 Jan 1970 00:00:05 GMT; Max-Age=0; HttpOnly; SameSite=Lax",
                "Set-Cookie: d=deleted; expires=Thu, 01 Jan 1970 00:00:01 GMT; Max-Age=0; path=/e",
                HTML,
            ],
        ),
    ];
    let server = Home::with(&[]).serve("");
    let mut client = server.connect();
    for (code, expected) in cases {
        server.home.write("index.php", &format!("<?php {code}"));
        let mut head = client.get("/", "").head;
        head.retain(|line| !line.starts_with("Date: ") && !line.starts_with("Content-Length: "));
        assert_eq!(head, *expected, "{code}");
    }
}

#[test]
fn a_connection_carries_one_request_after_another() {
    let script = "<?php if (isset($_GET['length'])) header('Content-Length: ' . $_GET['length']); echo 'abc';";
    let server = Home::with(&[("index.php", script), ("a.txt", "text")]).serve("");
    let mut client = server.connect();
    client.ask("/?length=2", "").send("HEAD / HTTP/1.1\r\nHost: a\r\n\r\n").ask("/a.txt", "").ask("/?length=9", "");
    assert_eq!(client.response().body, "ab");
    assert_eq!(client.head().header("Content-Length"), Some("3"));
    assert_eq!(client.response().body, "text");
    // The client would wait for ever for the rest of what was promised.
    assert_eq!((client.head().status, &*client.rest()), (200, "abc"));
}

#[test]
fn flush_sends_the_output_so_far() {
    let server =
        Home::with(&[("index.php", &format!("<?php {AWAIT} echo 'a'; flush(); await(); echo 'b';"))]).serve("");
    let mut client = server.connect();
    client.ask("/", "").head();
    assert_eq!(client.chunk().unwrap(), "a");
    server.home.write("go", "");
    assert_eq!([client.chunk(), client.chunk()], [Some("b".into()), None]);
    assert_eq!(client.send("GET / HTTP/1.0\r\nConnection: keep-alive\r\n\r\n").response().body, "ab");
}

#[test]
fn output_buffering_holds_the_headers_back() {
    let server =
        Home::with(&[("index.php", "a<?php header('Late: ' . ob_get_level());")]).serve("-d output_buffering=4096");
    assert_eq!(server.get("/").header("Late"), Some("1"));
}

#[test]
fn a_script_can_finish_its_response_and_go_on() {
    let script =
        format!("<?php {AWAIT} ob_start(); echo 'a'; fastcgi_finish_request(); echo 'b'; await(); touch('done');");
    let server = Home::with(&[("index.php", &script)]).serve("");
    server.check(&[("/", 200, "a")]);
    server.home.write("go", "");
    wait_for(|| server.home.path("done").exists().then_some(()));
}

#[test]
fn a_script_learns_that_its_client_has_left() {
    let script = "<?php ignore_user_abort(isset($_GET['ignore'])); $end = 'stopped';
        register_shutdown_function(function () use (&$end) { error_log(implode(' ', [$end, $_SERVER['REQUEST_METHOD'], connection_status()])); });
        do { echo 'more'; flush(); usleep(1000); } while (!connection_aborted());
        $end = 'went on';";
    let server = Home::with(&[("index.php", script)]).serve("--workers 1");
    for (request, message) in
        [("GET /", "stopped GET 1"), ("HEAD /", "stopped HEAD 1"), ("GET /?ignore", "went on GET 1")]
    {
        server.connect().send(format!("{request} HTTP/1.1\r\nHost: a\r\n\r\n")).head();
        server.wait_for_log(message);
    }
}

#[test]
fn a_slow_reader_holds_a_worker_only_past_the_response_buffer() {
    let script = "<?php for ($i = 0; $i < 20; $i++) echo str_repeat(chr(65 + $i), 1 << 20); error_log('written');";
    let expected = String::from_iter((b'A'..).take(20).map(|letter| char::from(letter).to_string().repeat(1 << 20)));
    for (arguments, is_held) in [("", false), ("-d Server.MaxResponseBuffer=1M", true)] {
        let server = Home::with(&[("index.php", script)]).serve(arguments);
        let mut client = server.connect();
        client.ask("/", "").head();
        if is_held {
            std::thread::sleep(std::time::Duration::from_millis(500));
            assert!(!server.log().contains("written"));
        } else {
            server.wait_for_log("written");
        }
        assert!(String::from_iter(std::iter::from_fn(|| client.chunk())) == expected);
    }
}
