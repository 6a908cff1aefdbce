<?php

define('MYSQL_PORT', (int) getenv('TEST_MYSQL_PORT'));
define('SERVERS', getenv('TEST_SERVERS'));
/** Each case has a database or a schema of its own, so that they can run side by side. */
define('DATABASE', 'case_' . bin2hex(random_bytes(6)));

function create_mysql_database(): void
{
    static $isCreated = false;
    $isCreated = $isCreated || (new mysqli('127.0.0.1', 'test', 'secret', '', MYSQL_PORT))->query('CREATE DATABASE ' . DATABASE);
}

function open_mysqli(string $host = '127.0.0.1', int $flags = 0, ?mysqli $link = null): mysqli
{
    create_mysql_database();
    $link ??= mysqli_init();
    $link->real_connect($host, 'test', 'secret', DATABASE, MYSQL_PORT, SERVERS . '/mariadb.sock', $flags);
    return $link;
}

function open_pdo_mysql(array $options = [], string $more = ''): PDO
{
    create_mysql_database();
    return new PDO('mysql:host=127.0.0.1;port=' . MYSQL_PORT . ';dbname=' . DATABASE . $more, 'test', 'secret', $options);
}

function pgsql_dsn(): string
{
    return 'pgsql:host=127.0.0.1;port=' . getenv('TEST_PGSQL_PORT') . ';dbname=postgres;options=-csearch_path=' . DATABASE;
}

function open_pdo_pgsql(array $options = []): PDO
{
    $pdo = PDO::connect(pgsql_dsn(), 'test', 'secret', $options);
    $pdo->exec('CREATE SCHEMA IF NOT EXISTS ' . DATABASE);
    return $pdo;
}

/** Prints values on one line, with their types. */
function show(mixed ...$values): void
{
    $flags = JSON_PRESERVE_ZERO_FRACTION | JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_INVALID_UTF8_SUBSTITUTE;
    echo str_replace(DATABASE, 'db', implode(' ', array_map(fn($value) => json_encode($value, $flags), $values))), "\n";
}

/** Prints what a function returns or throws. */
function attempt(callable $action): void
{
    try {
        show($action());
    } catch (Throwable $error) {
        echo str_replace(DATABASE, 'db', $error::class . " {$error->getCode()}: {$error->getMessage()}\n");
    }
}

set_error_handler(function (int $level, string $message) {
    echo error_reporting() & $level ? str_replace(DATABASE, 'db', "diagnostic $level: $message\n") : '';
});
