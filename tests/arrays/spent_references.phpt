--TEST--
A reference that foreach has left behind links no copies of the array
--FILE--
<?php
function looped(array $array) { foreach ($array as &$value); return $array; }
foreach (['usort', 'uasort', 'array_reduce', 'array_find', 'array_udiff'] as $function) {
    $array = $kept = looped([3, 1, 2]);
    $callback = function () use ($kept) { $kept[0] = $kept[1] = $kept[2] = 9; return 0; };
    $function === 'array_udiff' ? $function($array, [1], $callback) : $function($array, $callback);
    echo $function, json_encode($kept), "\n";
}
$array = $kept = looped(['a' => 1, 'b' => 2]);
array_shift($array);
$array['b'] = 9;
echo json_encode($kept), "\n";

$array = [1, 2];
end($array);
next($array);
$copy = $array;
$copy[0] = 5;
var_dump(current($array), current($copy));
--EXPECT--
usort[3,1,2]
uasort[3,1,2]
array_reduce[3,1,2]
array_find[3,1,2]
array_udiff[3,1,2]
{"a":1,"b":2}
bool(false)
int(5)
