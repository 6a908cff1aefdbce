--TEST--
get_resources lists open and closed resources that are still held
--FILE--
<?php
$before = count(get_resources('stream'));
[$open, $closed] = [fopen('php://memory', 'r'), fopen('php://memory', 'r')];
fopen('php://memory', 'r');
fclose($closed);
var_dump(count(get_resources('stream')) - $before, get_resources('Unknown') === [(int) $closed => $closed], get_resources('process'));
try { get_resources('none'); } catch (ValueError $error) { echo $error->getMessage(); }
--EXPECT--
int(1)
bool(true)
array(0) {
}
get_resources(): Argument #1 ($type) must be a valid resource type
