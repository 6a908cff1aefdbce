//! Persistent connections: a worker reuses them, and a request finds nothing of the last, however that ended.
//!
//! `tests/run` runs these on the release binary, within `tests/databases/with-servers`.

use crate::Home;

fn port(variable: &str) -> String {
    std::env::var(variable).expect("this runs within tests/databases/with-servers")
}

pub fn mysql_port() -> String {
    port("TEST_MYSQL_PORT")
}

/// `OPEN` makes `$db`. `MARK` changes the session, `TRACE` finds that change, and `IDENTITY` tells connections apart.
const SCRIPT: &str = r#"<?php
    $db = OPEN;
    $ask = fn($sql) => current(iterator_to_array($db->query($sql))[0]);
    $db->query('CREATE TABLE IF NOT EXISTS TABLE_NAME (n INT)');
    echo $ask(IDENTITY), ' ', $ask('SELECT COUNT(*) FROM TABLE_NAME'), ' ', $ask(TRACE);
    $db->query(MARK);
    $db->query('CREATE TEMPORARY TABLE scratch (n INT)');
    $db->query('BEGIN');
    $db->query('INSERT INTO TABLE_NAME VALUES (1)');
    $statement = $db->prepare('SELECT n FROM TABLE_NAME');
    $cycle = new stdClass();
    [$cycle->cycle, $cycle->db] = [$cycle, $db];
    match ($_GET['end']) {
        'exit' => exit,
        'exception' => throw new Exception(),
        'memory' => str_repeat('x', 1 << 40),
        'return' => null,
    };"#;

fn check(table: &str, open: &str, [identity, mark, trace]: [&str; 3]) {
    let parts = [("OPEN", open), ("IDENTITY", identity), ("MARK", mark), ("TRACE", trace), ("TABLE_NAME", table)];
    let script = parts.iter().fold(SCRIPT.to_owned(), |script, (name, text)| script.replace(name, text));
    let server = Home::with(&[("index.php", &script)]).serve("--workers 1");
    let first = server.get("/?end=return").body;
    assert!(first.ends_with(" 0 0"), "{first}\n{}", server.log());
    for end in ["exit", "exception", "memory", "return", "return"] {
        assert_eq!(server.get(&format!("/?end={end}")).body, first, "before {end}\n{}", server.log());
    }
}

fn persistent_pdo(dsn: &str) -> String {
    format!("new PDO('{dsn}', 'test', 'secret', [PDO::ATTR_PERSISTENT => true])")
}

const MYSQL: [&str; 3] = [
    "'SELECT CONNECTION_ID()'",
    "'SET @mark = GET_LOCK(HEX(CONNECTION_ID()), 0)'",
    "'SELECT (@mark IS NOT NULL) + (IS_USED_LOCK(HEX(CONNECTION_ID())) IS NOT NULL)'",
];

#[test]
#[ignore = "needs the database servers"]
fn mysqli() {
    check("left_by_mysqli", &format!("new mysqli('p:127.0.0.1', 'test', 'secret', 'test', {})", mysql_port()), MYSQL);
}

#[test]
#[ignore = "needs the database servers"]
fn pdo_mysql() {
    check("left_by_pdo", &persistent_pdo(&format!("mysql:host=127.0.0.1;port={};dbname=test", mysql_port())), MYSQL);
}

#[test]
#[ignore = "needs the database servers"]
fn pdo_pgsql() {
    let dsn = format!("pgsql:host=127.0.0.1;port={};dbname=postgres", port("TEST_PGSQL_PORT"));
    let mark = r#""SELECT set_config('application_name', 'x', false), pg_advisory_lock(pg_backend_pid())""#;
    let trace = r#""SELECT LENGTH(current_setting('application_name')) + COUNT(*) FROM pg_locks WHERE objid = pg_backend_pid()""#;
    check("left_by_pdo", &persistent_pdo(&dsn), ["'SELECT pg_backend_pid()'", mark, trace]);
}

#[test]
fn pdo_sqlite() {
    // A database in memory lasts as long as its connection.
    let identity = "$db->exec('CREATE TABLE IF NOT EXISTS me AS SELECT random()') === false ?: 'SELECT * FROM me'";
    let trace = "'SELECT COUNT(*) FROM pragma_database_list WHERE seq > 1'";
    check("left_by_pdo", &persistent_pdo("sqlite::memory:"), [identity, r#""ATTACH '' AS other""#, trace]);
}
