--TEST--
A union and a copy have a pointer and a next index of their own
--FILE--
<?php
$right = range(1, 3);
next($right);
var_dump(current([] + $right));
$right[9] = 0;
unset($right[9]);
$union = [] + $right;
$union[] = 4;
var_dump(array_key_last($union));
foreach (['next', 'unset', 'add'] as $change) {
    $list = range(1, 3);
    end($list);
    next($list);
    $other = $list;
    if ($change == 'next') next($list); elseif ($change == 'unset') unset($list[7]); else $list += [0];
    var_dump(current($list));
}
--EXPECT--
int(1)
int(3)
int(2)
int(1)
int(1)
