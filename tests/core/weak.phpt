--TEST--
What is held weakly goes at once, even though its id is reused
--FILE--
<?php
$map = new WeakMap;
$key = new stdClass;
$reference = WeakReference::create($key);
$map[$key] = [new class { function __destruct() { echo "value released\n"; } }];
$map[$key][] = 2;
$copy = clone $map;
var_dump($reference === WeakReference::create($key), count($copy[$key]));
$key = null;
echo "key gone\n";
$successors = [new stdClass, new stdClass];
var_dump($reference->get(), count($map), count($copy), isset($map[$successors[0]]), isset($map[$successors[1]]));
--EXPECT--
bool(true)
int(2)
value released
key gone
NULL
int(0)
int(0)
bool(false)
bool(false)
