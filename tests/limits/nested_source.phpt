--TEST--
Source may nest 10,000 levels deep, and chain without limit
--FILE--
<?php
foreach ([['(', ')'], ['[', ']'], ['!', ''], ['fn() => ', '']] as [$open, $close]) {
    echo get_debug_type(eval('return ' . str_repeat($open, 3000) . '1' . str_repeat($close, 3000) . ';')), "\n";
    try {
        eval(str_repeat($open, 20_000) . '1' . str_repeat($close, 20_000) . ';');
    } catch (CompileError $error) {
        echo $error->getMessage(), "\n";
    }
}
$one = 1;
echo eval('return $one' . str_repeat(' + $one', 20_000) . ';');
--EXPECTF--
int
Source code is nested more than 10000 levels deep
array
Source code is nested more than 10000 levels deep
bool
Source code is nested more than 10000 levels deep
Closure
Source code is nested more than 10000 levels deep
20001
