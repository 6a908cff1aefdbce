//! What one worker keeps from request to request, and what it must not.

use std::time::Duration;

use crate::{Home, Server};

/// A server with one worker that runs `code` for each request, in each of the two modes. Its JIT starts at once, or
/// the few megabytes that starting takes would look like growth.
fn in_both_modes(code: &str) -> [Server; 2] {
    let handler = format!("<?php function handle() {{ {code} }}");
    let site = |main: &str| Home::with(&[("index.php", &format!("{handler} {main}"))]);
    [
        site("handle();").serve("--workers 1 -d Jit.Mode=eager"),
        site("while (frankenphp_handle_request(handle(...)));")
            .serve("--workers 1 -d Jit.Mode=eager --worker-script site/index.php"),
    ]
}

#[test]
fn two_users_on_one_worker_see_nothing_of_each_other() {
    let code = "
        $seen = [$_GET, $_POST, $_FILES, $_REQUEST['name'] ?? null, $_SERVER['HTTP_X_NAME'] ?? null, $_SERVER['mark'] ?? null,
            isset($_SESSION), session_id(), headers_list(), http_response_code(), ob_get_level(), error_get_last(),
            file_get_contents('php://input'), filter_input(INPUT_GET, 'name')];
        session_start();
        if (isset($_REQUEST['name'])) {
            $_SESSION['name'] = $_SERVER['mark'] = $_GET['mark'] = $_POST['mark'] = $_REQUEST['name'] . @$undefined;
            header('X-Name: secret', true, 201);
            ob_start();
        }
        echo json_encode([$_SESSION['name'] ?? null, $seen]);";
    let nothing = r#"[[],[],[],null,null,null,false,"",[],200,0,null,"",null]"#;
    for server in in_both_modes(code) {
        let mut client = server.connect();
        let logins = [
            client.get("/?name=ada", "X-Name: ada\r\n"),
            client.submit("POST /", "application/x-www-form-urlencoded", "name=bob"),
        ];
        let cookies = logins.each_ref().map(|login| login.header("Set-Cookie").unwrap().split(';').next().unwrap());
        for (cookie, name) in [(cookies[0], "\"ada\""), (cookies[1], "\"bob\""), ("a=b", "null")].repeat(2) {
            let response = client.get("/", &format!("Cookie: {cookie}\r\n"));
            assert_eq!((response.status, response.header("X-Name")), (200, None));
            assert_eq!(response.body, format!("[{name},{nothing}]"));
        }
    }
}

#[test]
fn a_request_leaves_the_process_as_it_found_it() {
    let script = "<?php echo json_encode([getcwd(), getenv('MARK'), umask(), setlocale(LC_ALL, 0), date_default_timezone_get(), ini_get('precision')]);
        chdir('/'); putenv('MARK=1'); umask(0777); setlocale(LC_ALL, 'C.UTF-8'); date_default_timezone_set('Asia/Tokyo'); ini_set('precision', 3);";
    let server = Home::with(&[("index.php", script)]).serve("--workers 1");
    assert_eq!(server.get("/").body, server.get("/").body);
}

#[test]
#[ignore = "too slow for a debug build, so tests/run gives it the release binary"]
fn memory_is_flat_over_100_000_requests() {
    const BATCH: usize = 100;
    let code = "$page = new stdClass; $page->self = $page; $page->query = $_GET; header('A: ' . $_SERVER['REQUEST_URI']); echo 1;";
    let check = |server: Server| {
        let mut client = server.connect();
        let mut size_after = |requests: std::ops::Range<usize>| {
            for first in requests.step_by(BATCH) {
                (first..first + BATCH).for_each(|id| _ = client.ask(&format!("/?key{id}={id}"), ""));
                (0..BATCH).for_each(|_| assert_eq!(client.response().body, "1"));
            }
            server.metric("worker_resident_bytes")
        };
        let (early, late) = (size_after(0..20_000), size_after(20_000..100_000));
        assert!(late < early + (1 << 20), "it grew from {early} to {late}");
        assert_eq!(server.metric("worker_exits_total{reason=\"retired\"}"), 0);
    };
    std::thread::scope(|scope| in_both_modes(code).map(|server| _ = scope.spawn(|| check(server))));
}

#[test]
fn an_edited_class_takes_effect_with_a_warm_jit() {
    let class = |step| format!("<?php class Step {{ function size() {{ return {step}; }} }}");
    let script = "<?php require __DIR__ . '/step.php';
        function sum(Step $step) { for ($i = $sum = 0; $i < 5000; $i++) $sum += $step->size(); return $sum; }
        echo sum(new Step);";
    let server = Home::with(&[("index.php", script), ("step.php", &class(1))]).serve("--workers 1 -d Jit.Mode=eager");
    // A file is known by its status alone only once it is a little old.
    std::thread::sleep(Duration::from_millis(3100));
    for step in 2..5 {
        server.check(&[("/", 200, &*(5000 * (step - 1)).to_string()); 5]);
        server.home.write("step.php", &class(step));
    }
}

#[test]
fn questions_about_files_follow_each_change() {
    let script = "<?php $file = __DIR__ . '/current/version.php';
        echo json_encode([file_exists($file), is_file($file), is_dir(dirname($file)), basename(dirname(realpath($file))), @include $file]);";
    let files = [("index.php", script), ("a/version.php", "<?php return 1;"), ("b/version.php", "<?php return 2;")];
    let server = Home::with(&files).serve("--workers 1");
    server.check(&[("/", 200, r#"[false,false,false,"",false]"#); 2]);
    for (release, expected) in [("a", r#"[true,true,true,"a",1]"#), ("b", r#"[true,true,true,"b",2]"#)] {
        std::os::unix::fs::symlink(release, server.home.path("next")).unwrap();
        std::fs::rename(server.home.path("next"), server.home.path("current")).unwrap();
        server.check(&[("/", 200, expected); 2]);
    }
    std::fs::remove_file(server.home.path("b/version.php")).unwrap();
    server.check(&[("/", 200, r#"[false,false,true,"",false]"#)]);
}
