--TEST--
Each sort orders each kind of value under each flag, and keeps ties in order
--FILE--
<?php
$inputs = [
    [5, -3, PHP_INT_MAX, 0, PHP_INT_MIN, 5],
    [1.5, 0, -0.0, 1, 1.0, -2.5, 9007199254740993, 0.0],
    [2.5, 1, 1.0, -7],
    ['prefix/long-name-b', 'prefix/long-name-a', 'prefix/', "prefix/\0", 'prefix/Z', 'prefix/long-name-a'],
    ['10', '9', '1e1', 'img12', 'img2', 'IMG3'],
    ['b' => null, 'a' => true, 7 => '0', 'C' => 3, 2 => ''],
];
foreach (['sort', 'rsort', 'asort', 'arsort', 'ksort', 'krsort'] as $sort) {
    $results = [];
    foreach ([SORT_REGULAR, SORT_NUMERIC, SORT_STRING, SORT_STRING | SORT_FLAG_CASE, SORT_NATURAL, SORT_NATURAL | SORT_FLAG_CASE] as $flags) {
        foreach ($inputs as $array) {
            $sort($array, $flags);
            $array[] = 'next';
            $results[] = $array;
        }
    }
    echo $sort, ' ', md5(serialize($results)), "\n";
}
[$scores, $names] = [[2, 1, 2], ['x' => 'a', 'b', 'c']];
array_multisort($scores, SORT_DESC, $names, SORT_DESC, SORT_STRING);
echo json_encode([$scores, $names]), "\n";
--EXPECT--
sort ab18a5eeb0f3b684511164c6372aaf3a
rsort 6d0441935e55f205fa580ccdfa1ad62f
asort 9e8b6eddd40f6e49b8db09ed2b835609
arsort 32d5a684c080150ab5ce7fbd9feabde9
ksort 15c071e0ba905443eeb4c3171d255f18
krsort a48beaf900efafefba30ea33e8ab5c02
[[2,2,1],{"0":"c","x":"a","1":"b"}]
