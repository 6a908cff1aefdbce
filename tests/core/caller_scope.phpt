--TEST--
compact, extract and func_get_args work on their caller
--FILE--
<?php
function gather($a, $b = 2) {
    $a++;
    $row = ['a' => 'new', 'c' => 3, 4 => 'four'];
    echo extract($row, EXTR_PREFIX_SAME | EXTR_REFS, 'p'), "\n";
    $c++;
    echo json_encode([func_get_args(), compact('a', ['p_a', ['c']], 'd'), $row['c'], array_keys(get_defined_vars())]), "\n";
}
gather(1, 2, 3);
--EXPECTF--
2

Warning: compact(): Undefined variable $d in %s on line 7
[[2,2,3],{"a":2,"p_a":"new","c":4},4,["a","b","row","c","p_a"]]
