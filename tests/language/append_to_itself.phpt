--TEST--
Appending a variable to itself converts it once, unless it is a reference
--FILE--
<?php
class Counted {
    public function __toString(): string { echo "converted\n"; return 'ab'; }
}
function twice($value) { $value .= $value; return $value; }
function joined($value) { $value = $value . $value; return $value; }
var_dump(twice(new Counted), twice([]), twice(1.5), joined(new Counted));

$shared = new Counted;
$alias = &$shared;
$shared .= $shared;
--EXPECTF--
converted

Warning: Array to string conversion in %s on line 5
converted
converted
string(4) "abab"
string(10) "ArrayArray"
string(6) "1.51.5"
string(4) "abab"
converted
converted
