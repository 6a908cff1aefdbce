--TEST--
Unpacking keeps shared references, and names an unknown parameter first
--FILE--
<?php
$shared = 3;
$list = [1, &$shared];
$copies = [[...$list], [...['a' => &$shared], 2], ['b' => 0, ...$list]];
$shared = 4;
echo json_encode($copies), "\n";
foreach ($list as &$element);
unset($element);
$copy = [...$list];
$copy[0] = 'changed';
echo json_encode($list), "\n";

function pair($first, $second) {}
foreach ([['first' => 1, 2], ['third' => 1, 2]] as $arguments) {
    try { pair(...$arguments); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
--EXPECTF--
[[1,4],{"a":4,"0":2},{"b":0,"0":1,"1":4}]
[1,4]
Cannot use positional argument after named argument during unpacking
Unknown named parameter $third
