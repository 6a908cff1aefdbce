//! Debian's WordPress on a real MariaDB: alone, behind nginx, and in a browser.
//!
//! `tests/run` runs these on the release binary, within `tests/databases/with-servers`.

use std::process::Command;

use crate::browser::{Browser, ENTER};
use crate::client::{Client, Response};
use crate::databases::mysql_port;
use crate::{Home, Server, nginx};

const PASSWORD: &str = "local-test-pw";
const FORM: &str = "application/x-www-form-urlencoded";

/// This version predates PHP 8.5, so it is full of what has been deprecated since.
const SETTINGS: &str = "-d error_reporting=8191 -d log_errors=1";

/// It makes no request of its own and sends no mail.
const CONFIGURATION: &str = "<?php
    define('DB_NAME', 'wordpress_' . md5(__DIR__));
    define('DB_USER', 'test');
    define('DB_PASSWORD', 'secret');
    define('DB_HOST', '127.0.0.1:MYSQL_PORT');
    define('DB_CHARSET', 'utf8mb4');
    define('WP_HOME', 'http://' . ($_SERVER['HTTP_HOST'] ?? 'example.test'));
    define('WP_SITEURL', WP_HOME);
    define('WP_HTTP_BLOCK_EXTERNAL', true);
    define('DISABLE_WP_CRON', true);
    define('AUTOMATIC_UPDATER_DISABLED', true);
    $table_prefix = 'wp_';
    $upload_path = $upload_url_path = '';
    new mysqli('127.0.0.1', DB_USER, DB_PASSWORD, port: MYSQL_PORT)->query('CREATE DATABASE IF NOT EXISTS ' . DB_NAME);
    require_once ABSPATH . 'wp-includes/plugin.php';
    add_filter('pre_http_request', fn() => new WP_Error('offline', 'offline'));
    add_filter('pre_wp_mail', fn() => true);
    add_filter('pre_option_show_avatars', fn() => 0);
    require_once ABSPATH . 'wp-settings.php';";

const ADD_POSTS: &str = r#"<?php
    require __DIR__ . '/site/wp-load.php';
    foreach (range(1, 12) as $n) {
        $content = "<!-- wp:paragraph --><p>Café \"text\" $n -- more.</p><!-- /wp:paragraph -->";
        wp_insert_post(['import_id' => 100 + $n, 'post_title' => "Post $n", 'post_status' => 'publish', 'post_author' => 1, 'post_content' => $content]);
    }"#;

const LOCATIONS: &str = r"
    index index.php;
    location ~ \.php$ {
        include /etc/nginx/fastcgi.conf;
        fastcgi_pass php;
    }";

/// A PNG of 3 by 2 pixels.
const PICTURE: &[u8] =
    b"\x89PNG\x0d\x0a\x1a\x0a\0\0\0\x0dIHDR\0\0\0\x03\0\0\0\x02\x08\0\0\0\0\xb8\x1f\x39\xc6\0\0\0\x0b\
    IDATx\x9cc\x60\x80\0\0\0\x08\0\x01\xb7Xs\x95\0\0\0\0IEND\xaeB\x60\x82";

fn copy_of_wordpress() -> Home {
    let home = Home::with(&[]);
    // It complains of a few links that lead nowhere.
    Command::new("cp").args(["-rLT", "/usr/share/wordpress"]).arg(home.path("")).output().unwrap();
    assert!(home.path("wp-content/themes/twentytwentythree").exists(), "WordPress and its theme are installed");
    home.write("wp-config.php", &CONFIGURATION.replace("MYSQL_PORT", &mysql_port()));
    home.write("../add-posts.php", ADD_POSTS);
    home
}

#[track_caller]
fn expect(response: &Response, status: u16, text: &str) {
    assert!(response.status == status && response.body.contains(text), "no {status} with {text} in {response:?}");
}

fn install(server: &Server, mut client: Client) {
    assert_eq!(client.get("/", "").header("Location"), Some("http://example.test/wp-admin/install.php"));
    let passwords = format!("admin_password={PASSWORD}&admin_password2={PASSWORD}");
    let form = format!("weblog_title=Test&user_name=admin&admin_email=admin%40example.test&{passwords}");
    expect(&client.submit("POST /wp-admin/install.php?step=2", FORM, &form), 200, "<h1>Success!</h1>");
    let added = server.home.command("-d error_reporting=8191 add-posts.php").output().unwrap();
    assert!(added.status.success() && added.stdout.is_empty(), "{added:?}");
}

fn check_pages(server: &Server, connect: impl Fn() -> Client) {
    install(server, connect());
    let paragraph = "<p>Café &#8220;text&#8221; 5 &#8212; more.</p>";
    let pages = [
        ("/", 200, "Post 12</a>"),
        ("/?p=105", 200, paragraph),
        ("/?p=999", 404, "This page could not be found."),
        ("/?s=text+11", 200, "Post 11</a>"),
        ("/?feed=rss2", 200, "<title>Post 12</title>"),
        ("/?rest_route=/wp/v2/posts&include=105", 200, r#""title":{"rendered":"Post 5"}"#),
        ("/wp-includes/css/dashicons.min.css", 200, "@font-face"),
        ("/wp-admin/", 302, ""),
    ];
    pages.into_iter().for_each(|(target, status, text)| expect(&connect().get(target, ""), status, text));

    expect(&connect().submit("POST /wp-login.php", FORM, "log=admin&pwd=wrong"), 200, "is incorrect");
    let login = connect().submit("POST /wp-login.php", FORM, &format!("log=admin&pwd={PASSWORD}"));
    let cookies =
        Vec::from_iter(login.head.iter().filter_map(|line| line.strip_prefix("Set-Cookie: ")?.split(';').next()));
    let cookies = format!("Cookie: {}\r\n", cookies.join("; "));
    for (page, text) in [("", "Welcome to WordPress!"), ("edit.php", "13 items"), ("options-general.php", "Site Title")]
    {
        expect(&connect().get(&format!("/wp-admin/{page}"), &cookies), 200, text);
    }
    expect(&connect().get("/wp-admin/", ""), 302, "");
    check_log(server);
}

/// WordPress complains when it cannot look for updates, and of nothing else.
fn check_log(server: &Server) {
    let log = server.log();
    assert!(!log.lines().any(|line| line.contains("PHP ") && !line.contains("WordPress.org")), "{log}");
}

#[test]
#[ignore = "needs the database servers"]
fn it_installs_and_serves_its_pages() {
    let server = copy_of_wordpress().serve(SETTINGS);
    check_pages(&server, || server.connect());
}

#[test]
#[ignore = "needs the database servers"]
fn it_works_behind_nginx() {
    let server = copy_of_wordpress().serve(&format!("--fastcgi unix:php.sock {SETTINGS}"));
    let _nginx = nginx::start(&server.home, "server unix:HOME/php.sock;", LOCATIONS);
    check_pages(&server, || nginx::connect(&server.home));
}

#[test]
#[ignore = "needs the database servers"]
fn an_author_logs_in_publishes_and_uploads() {
    let server = copy_of_wordpress().serve(SETTINGS);
    install(&server, server.connect());
    let (browser, site) = (Browser::start(), format!("http://{}", server.address("listening on http://")));

    browser.visit(&format!("{site}/wp-login.php"));
    // The page moves the focus to this field a moment after it loads.
    browser.click("#user_login:focus");
    browser.write("#user_login", "admin");
    browser.write("#user_pass", &format!("{PASSWORD}{ENTER}"));
    assert_eq!(browser.read("#wp-admin-bar-my-account .display-name", "textContent"), "admin");

    browser.visit(&format!("{site}/wp-admin/post-new.php"));
    browser.click(".edit-post-welcome-guide .components-modal__header button");
    browser.write(".editor-post-title__input", &format!("From a browser{ENTER}"));
    browser.write("p[data-type='core/paragraph']", "Typed in the editor.");
    browser.click(".editor-post-publish-panel__toggle[aria-disabled=false]");
    browser.click(".editor-post-publish-panel .editor-post-publish-button");
    browser.visit(browser.read(".post-publish-panel__postpublish-header a", "href").as_str().unwrap());
    assert_eq!(browser.read(".wp-block-post-title", "innerText"), "From a browser");
    assert_eq!(browser.read(".wp-block-post-content", "innerText"), "Typed in the editor.");

    let picture = server.home.folder().join("picture.png");
    std::fs::write(&picture, PICTURE).unwrap();
    browser.visit(&format!("{site}/wp-admin/media-new.php"));
    browser.write(".moxie-shim input[type=file]", picture.to_str().unwrap());
    browser.visit(browser.read(".media-item a.edit-attachment", "href").as_str().unwrap());
    assert_eq!(browser.read(".misc-pub-dimensions span", "textContent"), "3\u{a0}×\u{a0}2");
    assert_eq!(browser.read(".wp_attachment_image img", "naturalWidth"), 3);
    let url = browser.read("#attachment_url", "value");
    let stored = server.home.path(url.as_str().unwrap().strip_prefix(&format!("{site}/")).unwrap());
    assert_eq!(std::fs::read(stored).unwrap(), PICTURE);
    check_log(&server);
}
