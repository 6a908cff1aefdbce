--TEST--
A WeakMap's value goes after its key's destructor, and before its key's properties and id
--FILE--
<?php
class Noisy {
    function __construct(public $name, public $held = null) {}
    function __destruct() { echo $this->name, "\n"; }
}
$map = new WeakMap;
$key = new Noisy('key', new Noisy('property'));
$map[$key] = new Noisy('value');
unset($key);
var_dump(spl_object_id(new stdClass));

$key = $first = new stdClass;
for ($count = 0; $count < 1000; $count++) $key = $map[$key] = new stdClass;
unset($key, $first);
var_dump(count($map));
--EXPECT--
key
value
property
int(2)
int(0)
