--TEST--
Settings are checked, take effect at once, and can be restored
--INI--
precision=5
--FILE--
<?php
echo 1 / 3, ' ', ini_set('precision', '2'), ' ', 1 / 3, "\n";
ini_restore('precision');
echo 1 / 3, "\n";
var_dump(ini_set('precision', '-2'), ini_set('short_open_tag', '0'), ini_get('no.such'), ini_get('error_log'));
foreach (['12', '0x10k', '-1', '2 M', '1x', 'x', '3kg'] as $quantity) {
    echo ini_parse_quantity($quantity), "\n";
}
--EXPECTF--
0.33333 5 0.33
0.33333
bool(false)
bool(false)
bool(false)
string(0) ""
12
16384
-1
2097152

Warning: Invalid quantity "1x": unknown multiplier "x", interpreting as "1" for backwards compatibility in %s on line 7
1

Warning: Invalid quantity "x": no valid leading digits, interpreting as "0" for backwards compatibility in %s on line 7
0

Warning: Invalid quantity "3kg", interpreting as "3g" for backwards compatibility in %s on line 7
3221225472
