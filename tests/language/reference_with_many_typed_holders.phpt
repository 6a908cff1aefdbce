--TEST--
A reference keeps its type for as long as any of many properties holds it
--FILE--
<?php
class Holder { function __construct(public int &$shared) {} }
$shared = 1;
$holders = [];
for ($count = 0; $count < 100000; $count++) {
    $holders[] = new Holder($shared);
    new Holder($shared);
    $again = &$holders[$count >> 1]->shared;
}
array_splice($holders, 1);
try {
    $shared = 'text';
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}
$holders = null;
var_dump($shared = 'text');
--EXPECT--
Cannot assign string to reference held by property Holder::$shared of type int
string(4) "text"
