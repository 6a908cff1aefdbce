--TEST--
Calls in a namespace of what may be a builtin
--FILE--
<?php
namespace App;
$rows = [[1]];
$object = new \stdClass;
count($rows[0]);
count($object->total);
echo json_encode([$rows, $object]);
function count(&$subject) { $subject = 5; }
function deprecated($a) {
    trim("${a}");
    trim(trim("${a}"));
    \trim("${a}");
    ucfirst("${a}");
}
--EXPECTF--
Deprecated: Using ${var} in strings is deprecated, use {$var} instead in %s on line 10

Deprecated: Using ${var} in strings is deprecated, use {$var} instead in %s on line 10

Deprecated: Using ${var} in strings is deprecated, use {$var} instead in %s on line 11

Deprecated: Using ${var} in strings is deprecated, use {$var} instead in %s on line 11

Deprecated: Using ${var} in strings is deprecated, use {$var} instead in %s on line 12

Deprecated: Using ${var} in strings is deprecated, use {$var} instead in %s on line 13
[[5],{"total":5}]
