//! What a path leads to, and what it never does.

use std::fs;
use std::os::unix::fs::symlink;

use crate::Home;

const WHERE: &str = "<?php echo $_SERVER['SCRIPT_NAME'], ' ', $_SERVER['PATH_INFO'] ?? '-', ' ', getcwd();";
const MISSING: &str = "404 Not Found\n";

fn site() -> Home {
    Home::with(&[
        ("index.php", WHERE),
        ("page.php", WHERE),
        ("admin/index.php", WHERE),
        ("manual/index.html", "manual"),
        ("a b.txt", "text"),
        ("sapi.php", "<?php echo PHP_SAPI, (int) function_exists('fastcgi_finish_request'), (int) defined('STDIN');"),
    ])
}

#[test]
fn serve_has_a_front_controller() {
    let server = site().serve("");
    server.check(&[
        ("/", 200, "/index.php - ~"),
        ("/page.php?a=/b", 200, "/page.php - ~"),
        ("/page.php/a%20b/c", 200, "/page.php /a b/c ~"),
        ("/admin/", 200, "/admin/index.php - ~/admin"),
        ("/admin/users/7", 200, "/index.php - ~"),
        ("/admin", 301, "301 Moved Permanently\n"),
        ("/manual/", 200, "manual"),
        ("/a%20b.txt", 200, "text"),
        ("http://example.test/./a%20b.txt", 200, "text"),
        ("/sapi.php", 200, "fpm-fcgi10"),
    ]);
    assert_eq!(server.get("//admin?a=1").header("Location"), Some("/admin/?a=1"));
}

#[test]
fn the_development_server_takes_the_nearest_index() {
    let server = site().start("-S 127.0.0.1:0 -t site");
    server.check(&[
        ("/admin", 200, "/admin/index.php - ~/admin"),
        ("/admin/users/7.json", 200, "/admin/index.php /users/7.json ~/admin"),
        ("/other/page", 200, "/index.php /other/page ~"),
        ("/manual/chapter", 200, "manual"),
        ("/sapi.php", 200, "cli-server00"),
    ]);
    server.wait_for_log("\"GET /sapi.php HTTP/1.1\" 200 12 ");
}

#[test]
fn a_router_sees_every_request_and_may_decline_it() {
    let router = "<?php if (isset($_GET['pass'])) return false; echo 'routed ', $_SERVER['SCRIPT_NAME'];";
    let home = Home::with(&[("../router.php", router), ("a.txt", "text"), ("page.php", WHERE), (".env", "secret")]);
    home.start("-S 127.0.0.1:0 -t site router.php").check(&[
        ("/a.txt", 200, "routed /a.txt"),
        ("/none", 200, "routed /none"),
        ("/a.txt?pass", 200, "text"),
        ("/page.php?pass", 200, "/page.php - ~"),
        ("/none?pass", 404, MISSING),
        ("/.env?pass", 404, MISSING),
    ]);
}

fn site_with_secrets() -> Home {
    let names = [".env", ".git/config", "a.php.bak", "b.PHP", "c.inc", "app.hhbc", "app.db-journal", "../outside.txt"];
    let home = Home::with(&names.map(|name| (name, "secret")));
    home.write(".well-known/security.txt", "public");
    home.write(".hidden/run.php", "ran");
    home.write("upload.jpg", "GIF89a<?php echo 'ran';");
    home.write("source.txt", "<?php $password = 'secret';");
    home.write("app.db", "SQLite format 3\0secret");
    home.write("page.php", "page");
    for (link, target) in [("out.txt", "../outside.txt"), ("env.txt", ".env"), ("page.txt", "page.php"), ("up", "..")] {
        symlink(target, home.path(link)).unwrap();
    }
    symlink(".well-known/security.txt", home.path("inside.txt")).unwrap();
    home
}

#[test]
fn secrets_are_never_served() {
    let targets = "/.env /%2eenv /.git/config /.hidden/run.php /a.php.bak /b.PHP /c.inc /app.hhbc /app.db /app.db-journal \
        /source.txt /upload.jpg/x.php /out.txt /env.txt /page.txt /up/outside.txt /%252e%252e/outside.txt /..%5coutside.txt";
    for server in [site_with_secrets().serve(""), site_with_secrets().start("-S 127.0.0.1:0 -t site")] {
        server.check(&Vec::from_iter(targets.split_whitespace().map(|target| (target, 404, MISSING))));
        server.check(&[("/.well-known/security.txt", 200, "public"), ("/inside.txt", 200, "public")]);
    }
}

#[test]
fn links_out_of_the_docroot_can_be_allowed() {
    let server = site_with_secrets().serve("-d Server.FollowSymlinks=on");
    server.check(&[("/out.txt", 200, "secret"), ("/env.txt", 404, MISSING), ("/page.txt", 404, MISSING)]);
}

#[test]
fn files_have_types_validators_and_ranges() {
    let large = "0123456789".repeat(500_000);
    let server = Home::with(&[("style.css", "0123456789"), ("large.bin", &large)]).serve("");
    let mut client = server.connect();
    let whole = client.get("/style.css", "");
    assert_eq!(whole.header("Content-Type"), Some("text/css; charset=UTF-8"));
    let [tag, date] = ["ETag", "Last-Modified"].map(|name| whole.header(name).unwrap());
    for (target, headers, status, body) in [
        ("/style.css", format!("If-None-Match: \"other\", W/{tag}\r\n"), 304, ""),
        ("/style.css", format!("If-Modified-Since: {date}\r\n"), 304, ""),
        ("/style.css", format!("Range: bytes=2-4\r\nIf-Range: {tag}\r\n"), 206, "234"),
        ("/style.css", "Range: bytes=2-4\r\nIf-Range: \"old\"\r\n".into(), 200, "0123456789"),
        ("/style.css", "Range: bytes=10-\r\n".into(), 416, "416 Range Not Satisfiable\n"),
        ("/large.bin", "Range: bytes=-3\r\n".into(), 206, "789"),
        ("/large.bin", String::new(), 200, &large),
    ] {
        let response = client.get(target, &headers);
        assert!((response.status, &*response.body) == (status, body), "{target} {headers} {:?}", response.head);
    }
    let head = client.send("HEAD /large.bin HTTP/1.1\r\nHost: a\r\n\r\n").head();
    assert_eq!(head.header("Content-Length"), Some("5000000"));
    assert_eq!(client.submit("POST /style.css", "text/plain", "body").status, 405);
}

#[test]
fn an_authoritative_repo_is_served_without_its_sources() {
    let home = Home::with(&[
        ("index.php", "<?php require __DIR__ . '/lib/name.php'; echo NAME, $_SERVER['REQUEST_URI'];"),
        ("lib/name.php", "<?php const NAME = 'compiled';"),
        ("admin/index.php", "admin"),
        ("a.txt", "text"),
    ]);
    assert!(home.command("compile site -o site/app.repo").output().unwrap().status.success());
    fs::remove_file(home.path("index.php")).unwrap();
    ["lib", "admin"].iter().for_each(|folder| fs::remove_dir_all(home.path(folder)).unwrap());
    home.write("planted.php", "<?php echo 'ran';");
    home.serve("-d Repo.Authoritative=true -d Repo.Local.Path=site/app.repo").check(&[
        ("/", 200, "compiled/"),
        ("/a/b", 200, "compiled/a/b"),
        ("/admin/", 200, "admin"),
        ("/admin/index.php", 200, "admin"),
        ("/a.txt", 200, "text"),
        ("/planted.php", 404, MISSING),
        ("/app.repo", 404, MISSING),
    ]);
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let server = Home::with(&[]).serve("");
    for (arguments, reason) in [
        ("serve nowhere".into(), "cannot serve nowhere"),
        (format!("serve --listen {}", server.address("listening on http://")), "Address already in use"),
        ("serve -d Server.MaxBodySize=lots".into(), "invalid value for Server.MaxBodySize"),
        ("serve -d Server.Speed=1".into(), "the valid names are Server.MaxHeaderSize, "),
    ] {
        let output = server.home.command(&arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{output:?}");
    }
}
