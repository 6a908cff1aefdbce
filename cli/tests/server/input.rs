//! What a script sees of a request.

use crate::{Home, wait_for};

const FORM: &str = "application/x-www-form-urlencoded";
const MULTIPART: &str = "multipart/form-data; boundary=\"edge\"";

/// Prints the form, with each upload's content in place of its path.
const SHOW_FORM: &str = r"<?php
    [$fields, $files] = $_SERVER['REQUEST_METHOD'] === 'PUT' ? request_parse_body() : [$_POST, $_FILES];
    array_walk_recursive($files, fn (&$value) => $value = is_uploaded_file($value) ? file_get_contents($value) : $value);
    echo json_encode([$fields, $files, strlen(file_get_contents('php://input'))], JSON_UNESCAPED_SLASHES);";

/// Each part is what follows `form-data; ` and its content.
pub fn multipart(parts: &[(&str, &str)]) -> String {
    let part =
        |(rest, content): &(_, _)| format!("--edge\r\nContent-Disposition: form-data; {rest}\r\n\r\n{content}\r\n");
    parts.iter().map(part).chain(["--edge--\r\n".into()]).collect()
}

#[test]
fn the_superglobals_hold_the_request() {
    let script = "<?php $_GET['n'] = 0; echo json_encode([$_GET, $_COOKIE, $_REQUEST, filter_input(INPUT_GET, 'n', FILTER_VALIDATE_INT)]);
        foreach (['REQUEST_URI', 'PHP_SELF', 'SERVER_NAME', 'REMOTE_ADDR', 'HTTP_ACCEPT', 'PHP_AUTH_PW'] as $name) echo ' ', $_SERVER[$name];";
    let server = Home::with(&[("a.php", script)]).serve("-d request_order=GC");
    let headers =
        "Cookie: c.d=x+%21; c.d=2\r\nCookie: l[]=3\r\nAccept: a\r\nAccept: b\r\nAuthorization: Basic dTpwOnc=\r\n";
    let expected = [
        r#"[{"n":0,"l":{"k":"a b"}},{"c_d":"x+!","l":["3"]},{"n":"7","l":{"k":"a b","0":"3"},"c_d":"x+!"},7]"#,
        "/a.php/b?n=7&l[k]=a+b /a.php/b example.test 127.0.0.1 a, b p:w",
    ];
    assert_eq!(server.connect().get("/a.php/b?n=7&l[k]=a+b", headers).body, expected.join(" "));
}

#[test]
fn forms_are_parsed_within_their_limits() {
    let limits = "-d upload_max_filesize=10 -d post_max_size=1K -d max_input_vars=3 -d max_file_uploads=2";
    let server = Home::with(&[("index.php", SHOW_FORM)]).serve(limits);
    let failed = |error| format!(r#""name":"a","full_path":"a","type":"","tmp_name":"","error":{error},"size":0"#);
    let file = "name=f; filename=a";
    for (content_type, body, expected) in [
        (FORM, "a=1&b[]=%26&c.d".into(), r#"[{"a":"1","b":["&"],"c_d":""},[],15]"#.into()),
        (FORM, "a&b&c&d".into(), r#"[{"a":"","b":"","c":""},[],7]"#.into()),
        (FORM, "a".repeat(1025), "[[],[],1025]".into()),
        ("application/json", "{}".into(), "[[],[],2]".into()),
        ("multipart/form-data", "a".into(), "[[],[],1]".into()),
        (MULTIPART, multipart(&[(r#"name="a[\"]""#, "1\r\n--edg"), ("name=b", "")]), r#"[{"a":{"\"":"1\r\n--edg"},"b":""},[],0]"#.into()),
        (
            MULTIPART,
            multipart(&[("name=\"f[]\"; filename=\"../d/a;b\"\r\nContent-Type: text/plain; charset=x", "abc")]),
            r#"[[],{"f":{"name":["a;b"],"full_path":["../d/a;b"],"type":["text/plain"],"tmp_name":["abc"],"error":[0],"size":[3]}},0]"#.into(),
        ),
        (MULTIPART, multipart(&[(file, "12345678901")]), format!(r#"[[],{{"f":{{{}}}}},0]"#, failed(1))),
        (
            MULTIPART,
            multipart(&[("name=MAX_FILE_SIZE", "2"), (file, "123")]),
            format!(r#"[{{"MAX_FILE_SIZE":"2"}},{{"f":{{{}}}}},0]"#, failed(2)),
        ),
        (MULTIPART, multipart(&[(file, "1")]).replace("--edge--", ""), format!(r#"[[],{{"f":{{{}}}}},0]"#, failed(3))),
        (MULTIPART, multipart(&[("name=\"f[tmp_name][\"; filename=a", "1")]), "[[],[],0]".into()),
    ] {
        assert_eq!(server.connect().submit("POST /", content_type, &body).body, expected, "{body}");
    }
    assert_eq!(server.connect().submit("PUT /", FORM, "a=1").body, r#"[{"a":"1"},[],3]"#);
    assert_eq!(server.connect().submit("PUT /", MULTIPART, &multipart(&[(file, "1"); 3])).status, 500);
    for message in [
        "PHP Request Startup: Input variables exceeded 3.",
        "PHP Request Startup: POST Content-Length of 1025 bytes exceeds the limit of 1024 bytes",
        "PHP Request Startup: Missing boundary in multipart/form-data POST data",
        "RequestParseBodyException: Maximum number of allowable file uploads has been exceeded",
    ] {
        server.wait_for_log(message);
    }
}

#[test]
fn an_upload_is_moved_or_else_deleted() {
    let script = "<?php echo (int) move_uploaded_file(__FILE__, 'stolen'), (int) move_uploaded_file($_FILES['a']['tmp_name'], 'kept'),
        (int) is_uploaded_file($_FILES['a']['tmp_name']), $_FILES['b']['tmp_name'];";
    let (server, content) = (Home::with(&[("index.php", script)]).serve(""), "0123456789".repeat(150_000));
    let body = multipart(&[("name=a; filename=a", &content), ("name=b; filename=b", "dropped")]);
    let answer = server.connect().submit("POST /", MULTIPART, &body).body;
    let dropped = answer.strip_prefix("010/").unwrap();
    assert!(server.home.read("kept") == content);
    wait_for(|| (!std::path::Path::new("/").join(dropped).exists()).then_some(()));
}

#[test]
fn a_body_can_be_chunked_awaited_and_read_twice() {
    let script =
        "<?php $input = fopen('php://input', 'r'); echo $_SERVER['CONTENT_LENGTH'], fread($input, 2); rewind($input);
        echo stream_get_contents($input), file_get_contents('php://input');";
    let server = Home::with(&[("index.php", script)]).serve("");
    let mut client = server.connect();
    client.send("PUT / HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n");
    assert_eq!(client.response().status, 100);
    assert_eq!(client.send("1\r\na\r\n2\r\nbc\r\n0\r\n\r\n").response().body, "3ababcabc");
}

#[test]
fn user_ini_files_apply_from_the_root_down() {
    let script = "<?php echo ini_get('precision'), ' ', error_reporting(), ' ', ini_get('allow_url_include');";
    let home = Home::with(&[
        ("../.user.ini", "auto_append_file = outside.php"),
        (".user.ini", "precision = 5\nerror_reporting = E_ERROR | E_PARSE\nallow_url_include = 1"),
        ("index.php", script),
        ("inner/.user.ini", "precision = 6\nauto_prepend_file = first.php"),
        ("inner/first.php", "first "),
        ("inner/index.php", script),
    ]);
    home.serve("--workers 1").check(&[("/inner/", 200, "first 6 5 0"), ("/", 200, "5 5 0")]);
}
