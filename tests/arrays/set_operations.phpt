--TEST--
Differences and intersections, natively and through callbacks
--FILE--
<?php
$a = ['x' => 1, 'y' => '2', 3, 1.0, 'z' => 'q', 3];
$b = ['y' => 2, 1, 'X' => 1, 'z' => 'Q'];
$c = ['y' => '2', 'x' => 1, 3];
foreach (['diff', 'diff_key', 'diff_assoc', 'intersect', 'intersect_key', 'intersect_assoc'] as $name) {
    echo $name, json_encode([("array_$name")($a, $b), ("array_$name")($a, $b, $c), ("array_$name")($a)]), "\n";
}
$compare = function ($left, $right) use (&$trace) { $trace .= "$left,$right;"; return strcasecmp($left, $right); };
$counts = ['udiff' => 1, 'udiff_assoc' => 1, 'udiff_uassoc' => 2, 'diff_ukey' => 1, 'diff_uassoc' => 1,
    'uintersect' => 1, 'uintersect_assoc' => 1, 'uintersect_uassoc' => 2, 'intersect_ukey' => 1, 'intersect_uassoc' => 1];
foreach ($counts as $name => $count) {
    $trace = '';
    $callbacks = array_fill(0, $count, $compare);
    echo $name, json_encode([("array_$name")($a, $b, ...$callbacks), ("array_$name")($a, $b, $c, ...$callbacks)]), md5($trace), "\n";
}
echo json_encode([array_unique($a), array_unique([[1], 1, '1', [1], 2], SORT_REGULAR)]), "\n";
--EXPECT--
diff[{"0":3,"z":"q","2":3},{"z":"q"},{"x":1,"y":"2","0":3,"1":1,"z":"q","2":3}]
diff_key[{"x":1,"1":1,"2":3},{"1":1,"2":3},{"x":1,"y":"2","0":3,"1":1,"z":"q","2":3}]
diff_assoc[{"x":1,"0":3,"1":1,"z":"q","2":3},{"1":1,"z":"q","2":3},{"x":1,"y":"2","0":3,"1":1,"z":"q","2":3}]
intersect[{"x":1,"y":"2","1":1},{"x":1,"y":"2","1":1},{"x":1,"y":"2","0":3,"1":1,"z":"q","2":3}]
intersect_key[{"y":"2","0":3,"z":"q"},{"y":"2","0":3},{"x":1,"y":"2","0":3,"1":1,"z":"q","2":3}]
intersect_assoc[{"y":"2"},{"y":"2"},{"x":1,"y":"2","0":3,"1":1,"z":"q","2":3}]
udiff[{"0":3,"2":3},[]]7a8455fb0380e9769810a0e7a19ad848
udiff_assoc[{"x":1,"0":3,"1":1,"2":3},{"1":1,"2":3}]81f22aacba0bcfdc835376f92243f5c0
udiff_uassoc[[3,1,3],{"1":1,"2":3}]77e7fec9a998dd29803e423d4d57914a
diff_ukey[{"1":1,"2":3},{"1":1,"2":3}]1d6e8dccf2a13d34903a7eb5c2829ff8
diff_uassoc[{"0":3,"1":1,"z":"q","2":3},{"1":1,"z":"q","2":3}]408d4a8094340e724e025871fb792ae0
uintersect[{"x":1,"y":"2","1":1,"z":"q"},{"x":1,"y":"2","1":1}]5fb5dc82a8f3c848c294f80e38dc376b
uintersect_assoc[{"y":"2","z":"q"},{"y":"2"}]5ed2445a61d7acf965ea2fe9dc9f126f
uintersect_uassoc[{"x":1,"y":"2","z":"q"},{"x":1,"y":"2"}]8a147330fa86c64026bedd464258fedc
intersect_ukey[{"x":1,"y":"2","0":3,"z":"q"},{"x":1,"y":"2","0":3}]d6aeb796072e994f60a774d147de19cf
intersect_uassoc[{"x":1,"y":"2"},{"x":1,"y":"2"}]e35db762b3dbc2a9592101290f49a563
[{"x":1,"y":"2","0":3,"z":"q"},{"0":[1],"1":1,"4":2}]
