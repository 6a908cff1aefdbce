--TEST--
The pipe operator
--FILE--
<?php
require __DIR__ . '/attempt.inc';
function twice(int $n) { return 2 * $n; }
function change(&$n) {}
class Steps { static function up($n) { return $n + 1; } function __invoke($n) { return -$n; } function __call($name, $a) { return "$name$a[0]"; } }
$n = 1;
attempt(
    fn() => 1 + 2 |> twice(...) |> Steps::up(...) |> new Steps |> new Steps()->any(...) |> 'strtoupper' |> (fn($s) => "<$s>"),
    fn() => 'ab' |> strlen(...) == 2, fn() => null ?? 2 |> twice(...), fn() => 'a' . 'b' |> ucfirst(...), fn() => 1 |> ['Steps', 'up'],
    fn() => $n |> change(...), fn() => 1 |> 2, fn() => 'x' |> twice(...), fn() => 1 |> 'missing',
    fn() => print('left ') |> (print('right ') ? twice(...) : null), fn() => assert(0 |> twice(...) |> (fn($x) => $x)),
);
--EXPECTF--
'<ANY-7>'
true
4
'Ab'
2
Error: change(): Argument #1 ($n) could not be passed by reference
Error: Value of type int is not callable
TypeError: twice(): Argument #1 ($n) must be of type int, string given, called in %s on line 10
Error: Call to undefined function missing()
Error: Object of class Closure could not be converted to string
AssertionError: assert(0 |> twice(...) |> (fn($x) => $x))
