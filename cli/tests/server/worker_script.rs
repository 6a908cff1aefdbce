//! An application that boots once and answers many requests.

use rustix::process::Signal;

use crate::{Home, Server};

const COUNTER: &str = "<?php echo 'booted', PHP_EOL; $count = 0;
    $handler = function () use (&$count) {
        echo ++$count;
        match ($_SERVER['REQUEST_URI']) {
            '/exit' => exit,
            '/caught' => throw new DomainException,
            '/throw' => throw new Exception('private'),
            '/nested' => frankenphp_handle_request(fn () => 1),
            default => null,
        };
    };
    do {
        try { $goes_on = frankenphp_handle_request($handler); } catch (DomainException) { echo ' caught'; $goes_on = true; }
    } while ($goes_on);
    echo 'stopped', PHP_EOL;";

fn serve(script: &str) -> Server {
    Home::with(&[("../worker.php", script), ("a.txt", "text")]).serve("--workers 1 --worker-script worker.php")
}

#[test]
fn the_script_keeps_its_state_until_it_ends() {
    let server = serve(COUNTER);
    server.check(&[
        ("/", 200, "1"),
        ("/a.txt", 200, "text"),
        ("/any/path", 200, "2"),
        ("/caught", 200, "3 caught"),
        ("/exit", 200, "4"),
        ("/throw", 200, "1"),
        ("/nested", 200, "1"),
        ("/", 200, "1"),
    ]);
    assert_eq!(server.log().matches("booted").count(), 4);
    server.signal(Signal::TERM);
    server.wait_for_log("stopped");
}

#[test]
fn a_reload_takes_effect_only_if_the_new_script_boots() {
    let server = serve(COUNTER);
    server.check(&[("/", 200, "1")]);
    server.home.write("../worker.php", "<?php (");
    server.signal(Signal::HUP);
    server.wait_for_log("the reload has failed");
    server.check(&[("/", 200, "2")]);
    server.home.write("../worker.php", "<?php while (frankenphp_handle_request(fn () => print 'new'));");
    server.signal(Signal::HUP);
    server.wait_for_log("reloaded");
    server.check(&[("/", 200, "new")]);
}

#[test]
fn a_script_that_cannot_boot_gives_503_until_it_is_mended() {
    let server = serve("<?php throw new Exception;");
    assert_eq!([server.get("/").status, server.status("/health").status], [503, 503]);
    server.home.write("../worker.php", COUNTER);
    server.wait_for_metric("workers{state=\"idle\"}", 1);
    server.check(&[("/", 200, "1")]);
}

#[test]
fn the_symfony_example_answers_in_both_modes() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/symfony");
    for mode in [String::new(), format!("--worker-script {example}/worker.php")] {
        let server = Home::with(&[]).start(&format!("serve {example}/public --listen 127.0.0.1:0 {mode}"));
        server.check(&[
            ("/hello/Ada", 200, r#"{"greeting":"Hello, Ada"}"#),
            ("/hello/Bob?greeting=Hi", 200, r#"{"greeting":"Hi, Bob"}"#),
            ("/none", 404, r#"{"error":"Not Found"}"#),
        ]);
    }
}
