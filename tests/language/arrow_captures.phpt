--TEST--
An arrow function captures each variable named within it, in the order of first mention
--FILE--
<?php
$a = $b = $c = 1;
$functions = [
    fn() => fn($a) => $a,
    fn() => fn($a) => 0,
    fn() => fn($b) => $c + $b + $a,
    fn() => fn() => fn($a) => fn($b) => [$b, $a],
    fn($a) => fn($a, $b) => $a + $b,
    fn() => function ($a) use ($b) { return fn($c) => $a + $c; },
    fn() => new class($c) { function f() { return fn($a) => $a; } },
    fn() => false && $a,
    fn() => 1 ?? $a,
    fn() => [$a, $b] = $c,
    fn() => [A::$a, A::$$b, A::$c(), A::${'a'}, new A::$a],
    fn() => [${'c'}, "{$b} $a", $this, $_GET],
];
foreach ($functions as $function) {
    echo json_encode(array_keys(new ReflectionFunction($function)->getStaticVariables())), "\n";
}
var_dump((fn() => false && $a ?: compact('a'))());

class Noisy { function __destruct() { echo "destroyed\n"; } }
$v = new Noisy;
$outer = fn() => fn($v) => $v;
unset($v);
var_dump($outer()(2));
unset($outer);
echo "end\n";
--EXPECT--
["a"]
[]
["c","b","a"]
["b","a"]
["b"]
["b"]
["c"]
["a"]
["a"]
["a","b","c"]
["b","c"]
["c","b","a"]
array(1) {
  ["a"]=>
  int(1)
}
int(2)
destroyed
end
