--TEST--
A loop by reference goes on in an array that a builtin sorts, and starts anew in one that a builtin makes
--FILE--
<?php
$changes = [
    'sort($array)', 'rsort($array)', 'asort($array)', 'krsort($array)', 'array_multisort($array)',
    'usort($array, fn($x, $y) => $x <=> $y)', 'preg_match("/(a)(b)/", "ab", $array)', 'parse_str("x=1&y=2", $array)',
    '$array = array_merge($array, [1])', '$array = array_filter($array)', '$array = array_map(abs(...), $array)',
];
foreach ($changes as $change) {
    $walk = eval('return function (array $array) {
        $keys = [];
        foreach ($array as $key => &$value) {
            $keys[] = $key;
            if (count($keys) == 2) ' . $change . ';
        }
        return implode($keys);
    };');
    $seen = [];
    for ($round = 0; $round < 50; $round++) {
        $seen[$walk(['b' => 3, 'a' => 1, 'c' => 2]) . ' ' . $walk([5 => 3, 1 => 1, 9 => 2])] = true;
    }
    echo implode(' or ', array_keys($seen)), " $change\n";
}
--EXPECT--
ba2 512 sort($array)
ba2 512 rsort($array)
bab 515 asort($array)
baa 511 krsort($array)
bab 512 array_multisort($array)
ba2 512 usort($array, fn($x, $y) => $x <=> $y)
ba012 51012 preg_match("/(a)(b)/", "ab", $array)
baxy 51xy parse_str("x=1&y=2", $array)
babac0 510123 $array = array_merge($array, [1])
babac 51519 $array = array_filter($array)
babac 51519 $array = array_map(abs(...), $array)
