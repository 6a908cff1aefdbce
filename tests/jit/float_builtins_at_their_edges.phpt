--TEST--
Builtins that become instructions keep PHP's results for zeros of either sign, infinities and NAN
--FILE--
<?php
function results(float $x, float $y) { return [min($x, $y), max($x, $y), abs($x), sqrt($x), floor($x), ceil($x)]; }
for ($round = 0; $round < 300000; $round++) results(1.5, 2.5);
$edges = [0.0, -0.0, -0.5, INF, -INF, NAN];
foreach ($edges as $x) foreach ($edges as $y) echo @implode(' ', results($x, $y)), "\n";
--EXPECT--
0 0 0 0 0 0
-0 0 0 0 0 0
-0.5 0 0 0 0 0
0 INF 0 0 0 0
-INF 0 0 0 0 0
NAN NAN 0 0 0 0
0 -0 0 -0 -0 -0
-0 -0 0 -0 -0 -0
-0.5 -0 0 -0 -0 -0
-0 INF 0 -0 -0 -0
-INF -0 0 -0 -0 -0
NAN NAN 0 -0 -0 -0
-0.5 0 0.5 NAN -1 -0
-0.5 -0 0.5 NAN -1 -0
-0.5 -0.5 0.5 NAN -1 -0
-0.5 INF 0.5 NAN -1 -0
-INF -0.5 0.5 NAN -1 -0
NAN NAN 0.5 NAN -1 -0
0 INF INF INF INF INF
-0 INF INF INF INF INF
-0.5 INF INF INF INF INF
INF INF INF INF INF INF
-INF INF INF INF INF INF
NAN NAN INF INF INF INF
-INF 0 INF NAN -INF -INF
-INF -0 INF NAN -INF -INF
-INF -0.5 INF NAN -INF -INF
-INF INF INF NAN -INF -INF
-INF -INF INF NAN -INF -INF
NAN NAN INF NAN -INF -INF
0 0 NAN NAN NAN NAN
-0 -0 NAN NAN NAN NAN
-0.5 -0.5 NAN NAN NAN NAN
INF INF NAN NAN NAN NAN
-INF -INF NAN NAN NAN NAN
NAN NAN NAN NAN NAN NAN
