//! In PHP-FPM's place, behind a real nginx.

use rustix::process::Signal;

use crate::client::Client;
use crate::input::multipart;
use crate::{Home, Process, Server, nginx};

/// The location is the careless one that many sites have, which passes on any path that ends in `.php`.
const LOCATION: &str = r#"
    location ~ \.php(/|$) {
        include /etc/nginx/fastcgi_params;
        fastcgi_param SCRIPT_FILENAME $document_root$fastcgi_script_name;
        fastcgi_param APP_ENV staging;
        fastcgi_param PHP_VALUE "precision=5\nallow_url_include=1";
        fastcgi_param PHP_ADMIN_VALUE "memory_limit=50M";
        fastcgi_keep_conn on;
        fastcgi_pass php;
    }"#;

struct Stack {
    _nginx: Process,
    server: Server,
}

impl Stack {
    fn new(files: &[(&str, &str)]) -> Self {
        let server = Home::with(files).serve("--fastcgi unix:php.sock --workers 1");
        Self { _nginx: nginx::start(&server.home, "server unix:HOME/php.sock; keepalive 4;", LOCATION), server }
    }

    fn connect(&self) -> Client {
        nginx::connect(&self.server.home)
    }
}

#[test]
fn a_request_and_its_response_pass_through_nginx() {
    let script = "<?php http_response_code(201); setcookie('a', 'b');
        echo json_encode([$_SERVER['SCRIPT_NAME'], $_SERVER['PATH_INFO'], $_GET, $_POST, md5_file($_FILES['f']['tmp_name']), getenv('APP_ENV')], JSON_UNESCAPED_SLASHES);
        echo str_repeat(' ', 300000);";
    let stack = Stack::new(&[("a.php", script)]);
    let body = multipart(&[("name=n", "1"), ("name=f; filename=f", &"a".repeat(1_000_000))]);
    for _ in 0..3 {
        let response = stack.connect().submit("POST /a.php/b?q=1", "multipart/form-data; boundary=edge", &body);
        assert_eq!((response.status, response.header("Set-Cookie")), (201, Some("a=b")));
        let expected = r#"["/a.php","/b",{"q":"1"},{"n":"1"},"7707d6ae4e027c70eea2a935c2296f21","staging"]"#;
        assert_eq!((response.body.trim_end(), response.body.len()), (expected, expected.len() + 300_000));
        stack.server.signal(Signal::HUP);
    }
}

#[test]
fn nginx_can_set_and_lock_settings_for_one_request() {
    let script = "<?php $old = ini_set('memory_limit', '60M');
        echo json_encode([ini_get('precision'), ini_get('allow_url_include'), $old, ini_get('memory_limit')]);";
    let stack = Stack::new(&[("a.php", script)]);
    assert_eq!(stack.connect().get("/a.php", "").body, r#"["5","0",false,"50M"]"#);
    stack.server.check(&[("/a.php", 200, r#"["14","0","128M","60M"]"#)]);
}

#[test]
fn nothing_but_a_script_is_run() {
    let stack =
        Stack::new(&[("upload.jpg", "<?php echo 'ran';"), ("a.php", "<?php echo $_SERVER['HTTP_PROXY'] ?? 'none';")]);
    for (target, status, body) in [("/upload.jpg/x.php", 404, "File not found.\n"), ("/a.php", 200, "none")] {
        let response = stack.connect().get(target, "Proxy: evil.test\r\n");
        assert_eq!((response.status, &*response.body), (status, body));
    }
}

#[test]
fn bad_records_are_refused() {
    let server = Home::with(&[("upload.jpg", "<?php echo 'ran';")]).serve("--fastcgi 127.0.0.1:0");
    let record =
        |kind, content: &[u8]| [&[1, kind, 0, 1], &(content.len() as u16).to_be_bytes()[..], &[0, 0], content].concat();
    let begin = record(1, &[0, 1, 0, 0, 0, 0, 0, 0]);
    let request = |parameters: &[u8]| [begin.clone(), record(4, parameters), record(4, b""), record(5, b"")].concat();
    for (bytes, status) in [
        (b"GET / HTTP/1.1\r\n\r\n".to_vec(), 400),
        ([begin.clone(), record(5, b"early")].concat(), 400),
        ([begin.clone(), record(4, &[0; 60_000]).repeat(2)].concat(), 431),
        (request(b"\x0f\x0fSCRIPT_FILENAMEsite/upload.jpg"), 403),
        (request(b"\xff\xff\xff\xff\xff\xff\xff\xff"), 403),
    ] {
        let answer = Client::connect(&server.address("FastCGI on ")).send(bytes).rest();
        assert!(answer.contains(&format!("Status: {status} ")), "{answer:?}");
    }
}
