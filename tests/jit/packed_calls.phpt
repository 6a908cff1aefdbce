--TEST--
Named, spread and magic calls give the same in machine code, also when a guard fails inside
--FILE--
<?php
function box(int $a, float $b = 2.5, ?string $c = null, $d = 'd') { return $a > 2990 ? json_encode(func_get_args()) : "$a $b $c $d"; }
function pair($x, $y = 7, ...$rest) { return $x + $y + count($rest); }
function bump(&$n, $by = 1) { $n += $by; }
function fails($a, $b = 1, $c = 2) { if ($a === 2995) throw new Exception; return $a + $b + $c; }
class Proxy {
    public function __call($name, $arguments) { return $arguments[0] === 2997 ? (new Exception)->getTrace()[0]['function'] : $name . count($arguments); }
    public static function __callStatic($name, $arguments) { return static::class . $name . array_sum($arguments); }
}
class Other { function ask($a, $b) { return "other$a"; } }
function late($i) { return $i === 2993 ? 'text' : $i; }
function run($i, $object, array $list) {
    $n = 0;
    bump(by: $i, n: $n);
    try {
        $sum = fails($i, c: 3);
    } catch (Exception $e) {
        $sum = json_encode($e->getTrace()[0]['args']);
    }
    return implode('|', [
        box(d: "x$i", a: $i), box($i, c: 'c', b: $i), str_pad(string: "$i", length: 6, pad_string: '.'),
        pair($i, ...$list), pair(...$list), pair(...['y' => 1, 'x' => $i]), pair(...$list, ...$list), max(...$list, ...[1]),
        $object->ask($i, late($i)), Proxy::sum($i, 2), $n, $sum,
    ]);
}
$hash = '';
for ($i = 0; $i < 3000; $i++) {
    $line = run($i, $i === 2992 ? new Other : new Proxy, match ($i) { 2991 => [1, 2, 3], 2994 => [1.5, 2], 2996 => [3 => 1, 1 => 2], default => [$i, 1] });
    $hash = md5($hash . $line);
    if ($i > 2989) echo $line, "\n";
}
echo $hash, "\n";
--EXPECT--
2990 2.5  x2990|2990 2990 c d|2990..|5981|2991|2991|2993|2990|ask2|Proxysum2992|2990|2994
[2991,2.5,null,"x2991"]|[2991,2991,"c"]|2991..|2994|4|2992|7|3|ask2|Proxysum2993|2991|2995
[2992,2.5,null,"x2992"]|[2992,2992,"c"]|2992..|5985|2993|2993|2995|2992|other2992|Proxysum2994|2992|2996
[2993,2.5,null,"x2993"]|[2993,2993,"c"]|2993..|5987|2994|2994|2996|2993|ask2|Proxysum2995|2993|2997
[2994,2.5,null,"x2994"]|[2994,2994,"c"]|2994..|2996.5|3.5|2995|5.5|2|ask2|Proxysum2996|2994|2998
[2995,2.5,null,"x2995"]|[2995,2995,"c"]|2995..|5991|2996|2996|2998|2995|ask2|Proxysum2997|2995|[2995,1,3]
[2996,2.5,null,"x2996"]|[2996,2996,"c"]|2996..|2998|3|2997|5|2|ask2|Proxysum2998|2996|3000
[2997,2.5,null,"x2997"]|[2997,2997,"c"]|2997..|5995|2998|2998|3000|2997|__call|Proxysum2999|2997|3001
[2998,2.5,null,"x2998"]|[2998,2998,"c"]|2998..|5997|2999|2999|3001|2998|ask2|Proxysum3000|2998|3002
[2999,2.5,null,"x2999"]|[2999,2999,"c"]|2999..|5999|3000|3000|3002|2999|ask2|Proxysum3001|2999|3003
938e2241773d1dc1ba7bcbbab569a68d
