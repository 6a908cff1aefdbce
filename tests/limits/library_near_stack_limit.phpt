--TEST--
A library that recurses has room, however little is left of the stack
--FILE--
<?php
function at_the_limit(SQLite3 $db) {
    try {
        return array_map('at_the_limit', [$db])[0];
    } catch (Error) {
        return $db->querySingle('SELECT 1' . str_repeat('+1', 990));
    }
}
$db = new SQLite3(':memory:');
var_dump(at_the_limit($db));
ini_set('fiber.stack_size', '256K');
new Fiber(fn() => var_dump(at_the_limit($db)))->start();
--EXPECT--
int(991)
int(991)
