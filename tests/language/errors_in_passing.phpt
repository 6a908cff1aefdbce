--TEST--
What is reported, and what is still done, when a conversion or an offset fails
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
function attempt($action) {
    try { $action(); } catch (Throwable $e) { for (; $e; $e = $e->getPrevious()) echo $e::class, ': ', $e->getMessage(), "\n"; }
}
class Sulky {
    public int $number;
    function __construct() { unset($this->number); }
    function __get($name) { return null; }
    function __toString() { throw new Exception('no'); }
}
function text($value): string { return $value; }
enum Suit { case Hearts; }
foreach (['c', '1x', [], 1] as $key) attempt(function () use ($key) { $s = 'abc'; unset($s[$key][0]); });
attempt(fn() => text(new Sulky));
attempt(function () { $sulky = new Sulky; $alias = &$sulky->number; });
attempt(function () { $list = []; return "<$list>" . $list % 2; });
foreach ([str_replace(...), fn($from, $to, $in, &$count) => preg_replace("/$from/", $to, $in, -1, $count)] as $replace) {
    $count = 9;
    attempt(function () use ($replace, &$count) { $replace('a', 'b', ['aa', new stdClass], $count); });
    var_dump($count);
}
--EXPECT--
Error: Cannot unset string offsets
Error: Cannot use string offset as an array
Error: Cannot unset string offsets
Error: Cannot use string offset as an array
TypeError: text(): Return value must be of type string, Sulky returned
Exception: no
Indirect modification of overloaded property Sulky::$number has no effect
TypeError: Value of type null returned from Sulky::__get() must be compatible with unset property Sulky::$number of type int
Array to string conversion
TypeError: Unsupported operand types: array % int
Error: Object of class stdClass could not be converted to string
int(2)
Error: Object of class stdClass could not be converted to string
int(2)
