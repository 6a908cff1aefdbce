--TEST--
A collation may only query its own connection, and an authorizer may not use it
--FILE--
<?php
function attempt(callable $action) {
    try {
        echo json_encode($action()), "\n";
    } catch (SQLite3Exception $exception) {
        echo $exception->getMessage(), "\n";
    }
}

$db = new SQLite3(':memory:');
$db->enableExceptions(true);
$rollback = $db->prepare('ROLLBACK');
$isArmed = false;
$meddle = function () use ($db, $rollback, &$isArmed) {
    if ($isArmed) {
        $isArmed = false;
        attempt(fn() => $db->exec('ROLLBACK'));
        attempt(fn() => $rollback->execute());
        attempt(fn() => $db->querySingle('DELETE FROM t RETURNING a'));
        attempt(fn() => $db->querySingle('PRAGMA writable_schema = RESET'));
        attempt(fn() => $db->querySingle('SELECT 7'));
        attempt(fn() => $db->createFunction('f', 'abs'));
    }
    return SQLite3::OK;
};
$db->createCollation('bytes', fn($left, $right) => $meddle() + strcmp($left, $right));
$db->exec("CREATE TABLE t (a COLLATE bytes); CREATE INDEX i ON t (a); BEGIN; INSERT INTO t VALUES ('a'), ('c')");

echo "collation\n";
$isArmed = true;
$db->exec("INSERT INTO t VALUES ('b')");

echo "authorizer\n";
$db->setAuthorizer($meddle);
$isArmed = true;
$db->exec('ALTER TABLE t ADD COLUMN b; COMMIT');
var_dump($db->querySingle('SELECT count(*) FROM t'));
--EXPECT--
collation
database table is locked
Unable to execute statement: database table is locked
Unable to execute statement: database table is locked
Unable to prepare statement: not authorized
7
true
authorizer
database table is locked
Unable to execute statement: database table is locked
Unable to prepare statement: database table is locked
Unable to prepare statement: database table is locked
Unable to prepare statement: database table is locked
false
int(3)
