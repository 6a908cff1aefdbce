--TEST--
parse_ini_string in each mode, and getopt
--INI--
variables_order=GP
register_argc_argv=0
--FILE--
<?php
$text = "a = on\nb = 12 ; note\n[one]\nc[] = 1.5\nc[key] = \"x;y\"\nd = E_ERROR | 2\ne = null\nf =\n";
foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) echo json_encode(parse_ini_string($text, true, $mode)), "\n";
$argv = ['script', '-vv', '-ofile', '--name', 'x', '--level=3', '-q', '--', 'rest'];
echo json_encode([getopt('vo:', ['name:', 'level::'], $index), $index]);
--EXPECT--
{"a":"1","b":"12","one":{"c":{"0":"1.5","key":"x;y"},"d":"3","e":"","f":""}}
{"a":"on","b":"12","one":{"c":{"0":"1.5","key":"x;y"},"d":"E_ERROR | 2","e":"null","f":""}}
{"a":true,"b":12,"one":{"c":{"0":1.5,"key":"x;y"},"d":3,"e":null,"f":""}}
[{"v":[false,false],"o":"file","name":"x","level":"3"},8]