--TEST--
User comparators are called in PHP's order, consistent or not
--FILE--
<?php
mt_srand(1);
foreach ([2, 3, 4, 5, 6, 7, 11, 16, 17, 40, 300, 1100] as $size) {
    $trace = '';
    for ($round = 0; $round < ($size < 50 ? 12 : 1); $round++) {
        $values = [];
        for ($i = 0; $i < $size; $i++) $values[] = mt_rand(0, $size);
        $honest = $erratic = $values;
        uasort($honest, function ($a, $b) use (&$trace) { $trace .= "$a,$b;"; return $a <=> $b; });
        usort($erratic, function ($a, $b) use (&$trace) { $trace .= "$a,$b;"; return mt_rand(-1, 1); });
        $trace .= json_encode([$honest, $erratic]);
    }
    echo $size, ' ', md5($trace), "\n";
}
$values = [3, 1, 2];
usort($values, fn($a, $b) => $a > $b);
echo json_encode($values), "\n";
--EXPECTF--
2 71d0d283283a7f1ee8ffaca5a75d62dd
3 26992061b9a88a6d2f844f0bf42c6291
4 b867f323d9f43621275e3b9802e01628
5 e3ee9c0cc51c2531201d7776f99cc3ce
6 261b52bdca5d8fb4b232866a3f9644bc
7 69fe389170d1866c48ca262a0c2758d7
11 d331e91cd4ed6a11f2af0ea203a4fc8c
16 5075ee87532e7e4c04c5e1c97243c8f5
17 2b195df15e9305667190881df0b1906e
40 a681a008bb695c442c72f3c76b5f1505
300 30ae513bdc09fc3dc2409ca59e26524a
1100 87e5e3b04afd5413504701df4bd3559d

Deprecated: usort(): Returning bool from comparison function is deprecated, return an integer less than, equal to, or greater than zero in %s on line %d
[1,2,3]
