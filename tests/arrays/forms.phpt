--TEST--
Lists, lists with holes, records and dictionaries give the same kinds of result
--FILE--
<?php
$holes = [1, 2, 3, 4, 5];
unset($holes[1], $holes[4]);
foreach ([[1, 2, 3], $holes, ['a' => 1, 'b' => 2, 'c' => 3], [9 => 1, 'a' => 2, -4 => 3]] as $array) {
    $spliced = $shifted = $array;
    $removed = array_splice($spliced, 1, 1, ['p', 'q']);
    array_unshift($shifted, 0);
    $results = [
        array_map(fn($value) => $value * 2, $array), array_filter($array, fn($value) => $value != 2), array_values($array),
        array_merge($array), array_merge($array, ['a' => 0, 7]), array_slice($array, 1), array_slice($array, -2, 1, true),
        array_reverse($array), array_pad($array, -4, 0), array_flip($array), array_replace($array, [0]), $spliced, $removed, $shifted,
    ];
    foreach ($results as $result) {
        $result[] = 'next';
        echo json_encode($result);
    }
    echo "\n", json_encode([array_sum($array), max($array), array_search('3', $array), in_array(null, $array), array_chunk($array, 2)]);
    echo json_encode([end($array), prev($array), key($array), next($array), next($array), key($array), reset($array)]), "\n";
}
echo json_encode([range('a', 'e', 2), range(1, 0, 0.25), range(10, 0, -5), array_column([['id' => 1, 'v' => 'a'], ['v' => 'b']], 'v', 'id')]), "\n";
--EXPECT--
[2,4,6,"next"]{"0":1,"2":3,"3":"next"}[1,2,3,"next"][1,2,3,"next"]{"0":1,"1":2,"2":3,"a":0,"3":7,"4":"next"}[2,3,"next"]{"1":2,"2":"next"}[3,2,1,"next"][0,1,2,3,"next"]{"1":0,"2":1,"3":2,"4":"next"}[0,2,3,"next"][1,"p","q",3,"next"][2,"next"][0,1,2,3,"next"]
[6,3,2,false,[[1,2],[3]]][3,2,1,3,false,null,1]
{"0":2,"2":6,"3":8,"4":"next"}{"0":1,"2":3,"3":4,"4":"next"}[1,3,4,"next"][1,3,4,"next"]{"0":1,"1":3,"2":4,"a":0,"3":7,"4":"next"}[3,4,"next"]{"2":3,"3":"next"}[4,3,1,"next"][0,1,3,4,"next"]{"1":0,"3":2,"4":3,"5":"next"}{"0":0,"2":3,"3":4,"5":"next"}[1,"p","q",4,"next"][3,"next"][0,1,3,4,"next"]
[8,4,2,false,[[1,3],[4]]][4,3,2,4,false,null,1]
{"a":2,"b":4,"c":6,"0":"next"}{"a":1,"c":3,"0":"next"}[1,2,3,"next"]{"a":1,"b":2,"c":3,"0":"next"}{"a":0,"b":2,"c":3,"0":7,"1":"next"}{"b":2,"c":3,"0":"next"}{"b":2,"0":"next"}{"c":3,"b":2,"a":1,"0":"next"}{"0":0,"a":1,"b":2,"c":3,"1":"next"}{"1":"a","2":"b","3":"c","4":"next"}{"a":1,"b":2,"c":3,"0":0,"1":"next"}{"a":1,"0":"p","1":"q","c":3,"2":"next"}{"b":2,"0":"next"}{"0":0,"a":1,"b":2,"c":3,"1":"next"}
[6,3,"c",false,[[1,2],[3]]][3,2,"b",3,false,null,1]
{"9":2,"a":4,"-4":6,"10":"next"}{"9":1,"-4":3,"10":"next"}[1,2,3,"next"]{"0":1,"a":2,"1":3,"2":"next"}{"0":1,"a":0,"1":3,"2":7,"3":"next"}{"a":2,"0":3,"1":"next"}{"a":2,"0":"next"}{"0":3,"a":2,"1":1,"2":"next"}{"0":0,"1":1,"a":2,"2":3,"3":"next"}{"1":9,"2":"a","3":-4,"4":"next"}{"9":1,"a":2,"-4":3,"0":0,"10":"next"}[1,"p","q",3,"next"]{"a":2,"0":"next"}{"0":0,"1":1,"a":2,"2":3,"3":"next"}
[6,3,-4,false,[[1,2],[3]]][3,2,"a",3,false,null,1]
[["a","c","e"],[1,0.75,0.5,0.25,0],[10,5,0],{"1":"a","2":"b"}]
