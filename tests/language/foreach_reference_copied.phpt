--TEST--
A copy made in the last pass of a loop by reference is not tied to the original
--FILE--
<?php
$list = range(1, 2);
foreach ($list as &$element) $copy = $list;
unset($element);
$list[1] = 'changed';
echo json_encode([$list, $copy]);
--EXPECT--
[[1,"changed"],[1,2]]
