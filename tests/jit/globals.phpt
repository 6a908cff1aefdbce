--TEST--
Global variables are found wherever they have moved
--FILE--
<?php
function count_up($i) {
    global $total;
    $total += $i;
    $GLOBALS['list'][$i % 3] = $GLOBALS['step'];
    $_GET['n'] = $i;
    return $total + $GLOBALS['list'][0] + $_GET['n'] + ($GLOBALS['late'] ?? 0);
}
function disturb($i) {
    match ($i) {
        2990 => array_map(fn ($n) => $GLOBALS["new$n"] = $n, range(1, 40)),
        2991 => eval('unset($GLOBALS["total"], $GLOBALS["list"]); $GLOBALS["list"] = [5];'),
        2992 => $GLOBALS['late'] = 7,
        2993 => $GLOBALS['step'] = 1.5,
        default => null,
    };
}
function run($from, $to) { for ($i = $from; $i < $to; $i++) { disturb($i); $last = count_up($i); if ($i > 2988) echo $last, "\n"; } }
$step = 1;
run(0, 2995);
eval('$total = 10; run(2995, 2996); unset($total); $list = [100]; run(2996, 2997);');
run(2997, 2998);
for ($i = $sum = 0; $i < 2000; $i++) { $step = $i; $sum += count_up($i) + $step + $total; }
echo $sum, "\n";
--EXPECT--
4471545
4474536
5983
8983
11977
14972.5
6008.5
6099
8998.5
2696647001
