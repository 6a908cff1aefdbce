--TEST--
An array made of some of another's elements has their keys, and the right next index
--FILE--
<?php
function show(array $array) {
    $array[] = 'next';
    $found = array_all($array, fn($value, $key) => $array[$key] === $value);
    echo json_encode([array_keys($array), key($array), $found]), "\n";
}

$holes = range(0, 11);
unset($holes[0], $holes[5]);
$dictionary = ['b' => 3, 7 => 1, 'gone' => 0, -2 => 4, 'a' => 2];
unset($dictionary['gone']);
foreach ([range(0, 40), $holes, $dictionary, ['id' => 3, 'size' => 2, 'rank' => 1]] as $array) {
    show(array_filter($array, fn($value) => $value < 4));
    show(array_filter($array, fn($value) => $value % 20 === 0 || $value === 3));
    show(array_diff_key(array_slice($array, 0, 6, true), [1 => 0, 'a' => 0, 'size' => 0]));
    show(array_replace(array_slice($array, 0, 6, true), ['a' => 0, 30 => 0]));
    show(array_merge(array_slice($array, 0, 6, true), ['a' => 0, 30 => 0]));
    arsort($array);
    show(array_slice($array, -4, null, true));
}
show(array_unique([1, '1', 1.0, true, '01', null, '', 'a', 1]));
?>
--EXPECT--
[[0,1,2,3,4],0,true]
[[0,3,20,40,41],0,true]
[[0,2,3,4,5,6],0,true]
[[0,1,2,3,4,5,"a",30,31],0,true]
[[0,1,2,3,4,5,"a",6,7],0,true]
[[3,2,1,0,4],3,true]
[[1,2,3,4],1,true]
[[3,4],3,true]
[[2,3,4,6,7,8],2,true]
[[1,2,3,4,6,7,"a",30,31],1,true]
[[0,1,2,3,4,5,"a",6,7],0,true]
[[4,3,2,1,5],4,true]
[["b",7,"a",8],"b",true]
[["b",0],"b",true]
[["b",7,-2,8],"b",true]
[["b",7,-2,"a",30,31],"b",true]
[["b",0,1,"a",2,3],"b",true]
[[-2,"b","a",7,8],-2,true]
[["id","size","rank",0],"id",true]
[["id",0],"id",true]
[["id","rank",0],"id",true]
[["id","size","rank","a",30,31],"id",true]
[["id","size","rank","a",0,1],"id",true]
[["id","size","rank",0],"id",true]
[[0,4,5,7,8],0,true]
