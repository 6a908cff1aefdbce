--TEST--
Spreading reads an array's references before the next argument is evaluated
--FILE--
<?php
function all(...$values) { echo json_encode($values), "\n"; }
function assign(&$first, $second, &$third, $last) { $first = $third = $second; }
for ($round = 0; $round < 3; $round++) {
    $x = 1;
    $list = [&$x];
    all(...$list, last: $x = 2);
    all(...$list, ...[$x = 3]);
    $record = ['a' => &$x];
    all(...$record, last: $x = 4);
    $sparse = [5 => &$x];
    all(...$sparse, last: $x = 5);
    $mixed = [0, &$x, 'third' => 0];
    assign(...$mixed, last: $x = 6);
    all(...$mixed);
}
--EXPECT--
{"0":1,"last":2}
[2,3]
{"a":3,"last":4}
{"0":4,"last":5}
{"0":5,"1":6,"third":5}
{"0":1,"last":2}
[2,3]
{"a":3,"last":4}
{"0":4,"last":5}
{"0":5,"1":6,"third":5}
{"0":1,"last":2}
[2,3]
{"a":3,"last":4}
{"0":4,"last":5}
{"0":5,"1":6,"third":5}
