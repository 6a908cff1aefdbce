--TEST--
A pure builtin that names itself in a complaint can be tried on constants
--INI--
Jit.Mode=eager
--FILE--
<?php
function wide($a, $b, $c, $d) { return [$a + 1, $b + 2, $c + 3, $d + 4, $a * $b, $c * $d]; }
$reports = [];
set_error_handler(function ($level, $message) use (&$reports) { $reports[$message] = ($reports[$message] ?? 0) + 1; });
for ($i = 0; $i < 100; $i++) {
    $call = eval("return function (\$x) { return ctype_digit($i); };");
    for ($run = 0; $run < 8; $run++) {
        wide(1, 2, 3, 4);
        $call($run);
    }
}
var_dump($reports);
--EXPECT--
array(1) {
  ["ctype_digit(): Argument of type int will be interpreted as string in the future"]=>
  int(800)
}
