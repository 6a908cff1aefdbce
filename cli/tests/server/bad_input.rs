//! Requests that are malformed, oversized or endless, and scripts that fail.

use crate::Home;

const ECHO: &str = "<?php echo file_get_contents('php://input');";

#[test]
fn a_bad_request_is_refused_and_ends_its_connection() {
    let server = Home::with(&[("index.php", ECHO)]).serve("-d Server.MaxBodySize=100K");
    let get = |target: &str| format!("GET {target} HTTP/1.1\r\nHost: a\r\n\r\n");
    let post = |rest: &str| format!("POST / HTTP/1.1\r\nHost: a\r\n{rest}");
    for (request, status) in [
        ("\x16\x03\x01\x02\0\x01\0".into(), 400),
        ("GET / HTTP/2.5\r\n\r\n".into(), 400),
        ("GET / HTTP/1.1\r\n\r\n".into(), 400),
        ("GET / HTTP/1.1\r\nHost: a/b\r\n\r\n".into(), 400),
        (get("/../a"), 400),
        (get("/a/%2e%2e/b"), 400),
        (get("/a%2F..%2Fb"), 400),
        (get("/index.php%00.jpg"), 400),
        (get(&"/a".repeat(5000)), 414),
        (get(&"/a".repeat(50_000)), 414),
        (post("Host: b\r\n\r\n"), 400),
        (post("A: b\r\n c\r\n\r\n"), 400),
        (post("Content-Length : 1\r\n\r\na"), 400),
        (post("Content-Length: 1\r\nContent-Length: 2\r\n\r\nab"), 400),
        (post("Content-Length: +1\r\n\r\na"), 400),
        (post("Content-Length: 1, 1\r\n\r\na"), 400),
        (post("Content-Length: 99999999999999999999\r\n\r\n"), 400),
        (post("Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n"), 400),
        (post("Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n"), 400),
        (post("Transfer-Encoding: chunked\r\n\r\nz\r\n"), 400),
        (post("Content-Length: 102401\r\n\r\n"), 413),
        (post(&format!("Transfer-Encoding: chunked\r\n\r\n{}", "8\r\n12345678\r\n".repeat(20_000))), 413),
        (post(&"A: b\r\n".repeat(200)), 431),
        (post(&format!("A: {}", "b".repeat(100_000))), 431),
    ] {
        let mut client = server.connect();
        let shown = &request[..request.len().min(100)];
        assert_eq!(client.send(request.clone() + &get("/")).response().status, status, "{shown}");
        assert_eq!(client.rest(), "", "{shown}");
    }
    assert_eq!(server.connect().submit("POST /", "text/plain", "still here").body, "still here");
}

#[test]
fn a_slow_client_holds_no_worker_and_is_timed_out() {
    let timeouts = "-d Server.HeaderTimeout=1 -d Server.BodyTimeout=1 -d Server.IdleTimeout=1";
    let server = Home::with(&[("index.php", ECHO)]).serve(&format!("--workers 1 {timeouts}"));
    let [mut silent, mut in_head, mut in_body] = [(); 3].map(|()| server.connect());
    in_head.send("GET / HTTP/1.1\r\nHost");
    in_body.send("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 100\r\n\r\nabc");
    server.check(&[("/", 200, "")]);
    assert_eq!([in_head.response().status, in_body.response().status], [408, 408]);
    assert_eq!(silent.rest(), "");
}

#[test]
fn an_idle_client_makes_way_on_a_full_server() {
    let server = Home::with(&[("a.txt", "text")]).serve("-d Server.MaxConnections=2");
    let idle = [(); 2].map(|()| server.connect());
    server.check(&[("/a.txt", 200, "text")]);
    drop(idle);
}

#[test]
fn headers_that_could_mislead_a_script_do_not_reach_it() {
    let script = "<?php echo json_encode([getallheaders(), $_COOKIE, getenv('HTTP_PROXY'), ini_get('precision')]);";
    let server = Home::with(&[("index.php", script)]).serve("");
    let headers = "Proxy: evil.test\r\nX_Real_IP: 1\r\nPHP_VALUE: precision=3\r\nCookie: ..Host-id=1; __Host-ok=2\r\n";
    let expected = r#"[{"Host":"example.test","Cookie":"..Host-id=1; __Host-ok=2"},{"__Host-ok":"2"},false,"14"]"#;
    assert_eq!(server.connect().get("/", headers).body, expected);
}

#[test]
fn a_script_cannot_be_made_to_split_its_response() {
    let script = "<?php header('X-Name: ' . $_GET['name']); setcookie('name', $_GET['name']); header('no colon');";
    let server = Home::with(&[("index.php", script)]).serve("");
    let response = server.get("/?name=a%0d%0aX-Evil:%201");
    assert_eq!([response.header("X-Name"), response.header("X-Evil")], [None, None]);
    assert!(response.head[1..].iter().all(|line| line.contains(": ")), "{response:?}");
    server.wait_for_log("Header may not contain more than a single header, new line detected");
}

#[test]
fn a_script_that_fails_costs_only_its_own_request() {
    let home = Home::with(&[
        ("pid.php", "<?php echo getmypid();"),
        ("throws.php", "<?php throw new Exception('private');"),
        ("syntax.php", "<?php ("),
        ("loops.php", "<?php set_time_limit(1); for (;;);"),
        ("grows.php", "<?php for ($all = [];;) $all[] = str_repeat('x', 100000);"),
        ("recurses.php", "<?php function f() { f(); } f();"),
    ]);
    let server = home.serve("--workers 1 -d memory_limit=8M");
    let worker = server.get("/pid.php").body;
    for script in ["/throws.php", "/syntax.php", "/loops.php", "/grows.php", "/recurses.php"] {
        server.check(&[(script, 500, ""), ("/pid.php", 200, &worker)]);
    }
    for message in ["Uncaught Exception: private", "Maximum execution time of 1 second", "Allowed memory size"] {
        server.wait_for_log(message);
    }
}
