--TEST--
isset reports each float offset of a string that is no integer
--FILE--
<?php
$text = 'abc';
foreach ([2.0, 1.5, 1e30, INF, NAN] as $offset) var_dump(isset($text[$offset]));
--EXPECTF--
bool(true)

Deprecated: Implicit conversion from float 1.5 to int loses precision in %s on line 3
bool(true)

Warning: The float 1.0E+30 is not representable as an int, cast occurred in %s on line 3

Deprecated: Implicit conversion from float 1.0E+30 to int loses precision in %s on line 3
bool(false)

Warning: The float INF is not representable as an int, cast occurred in %s on line 3

Deprecated: Implicit conversion from float INF to int loses precision in %s on line 3
bool(true)

Warning: The float NAN is not representable as an int, cast occurred in %s on line 3

Deprecated: Implicit conversion from float NAN to int loses precision in %s on line 3
bool(true)
