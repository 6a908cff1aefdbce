--TEST--
Builtins that machine code calls with no frame
--FILE--
<?php
namespace App;

class Box { public array $items = [1, 2, 3]; public int $count = 0; public $name = 'box'; }
class Noisy { function __destruct() { echo "destructed\n"; } function __toString() { echo "converted\n"; return 'noisy'; } }

function hot(callable $body) {
    for ($i = 0; $i < 3000; $i++) {
        $result = $body($i);
    }
    echo json_encode($result), "\n";
}

echo "What was read before a call is not changed by it, and is read again after it\n";
hot(function ($i) {
    $box = new Box;
    $box->items[] = "item $i";
    return [$box->items, $box->items[3], array_pop($box->items), $box->items, count($box->items), array_push($box->items, $box->items[0], $i), $box->items];
});
hot(function ($i) {
    $box = new Box;
    $box->name = "name $i";
    $alias = &$box->name;
    return [$box->name, preg_match('/\d+/', $box->name, $alias), $box->name];
});

echo "A typed property that shares the variable still coerces and refuses\n";
hot(function ($i) {
    $box = new Box;
    str_replace('a', 'b', 'banana', $box->count);
    try {
        $i < 2999 ? preg_match('/a/', 'a', $box->items) : preg_match('/a/', 'a', $box->count);
    } catch (\TypeError $error) {
        return [$box->count, $error->getMessage()];
    }
});

echo "A late complaint or callback has its frame, with variadic arguments\n";
hot(fn($i) => sprintf('%s %d %s', "text $i", $i, $i < 2999 ? 1.5 : new Noisy));
hot(function ($i) {
    try {
        return sprintf($i < 2999 ? '%s %s' : '%s %s %s', "text $i", $i);
    } catch (\ArgumentCountError $error) {
        return [$error->getMessage(), $error->getTrace()[0]['function'], $error->getTrace()[0]['args']];
    }
});

echo "A destructor runs as soon as the call has released its object\n";
hot(function ($i) {
    $stack = [$i < 2999 ? $i : new Noisy];
    array_pop($stack);
    if ($i === 2999) echo "popped\n";
    return $stack;
});

echo "A container's method has a frame when it throws\n";
hot(function ($i) {
    $array = new \SplFixedArray(2);
    $array[1] = $i;
    try {
        return $array[$i < 2999 ? 1 : 2];
    } catch (\Exception $error) {
        return [$error->getMessage(), $error->getLine(), count($array)];
    }
});

echo "A name that was missing is found once it is declared\n";
$known = fn() => [function_exists('App\late'), class_exists('App\Late', false), defined('App\LATE'), is_callable('App\late'), defined('TRUE')];
hot($known);
eval('namespace App; function late() {} class Late {} const LATE = 1;');
hot($known);
hot(fn($i) => [constant('App\LATE'), method_exists(Noisy::class, '__TOSTRING'), method_exists(new Box, '__TOSTRING'), func_num_args()]);
hot(fn($i) => [ini_set('precision', $i % 10), ini_get('precision')]);
?>
--EXPECT--
What was read before a call is not changed by it, and is read again after it
[[1,2,3,"item 2999"],"item 2999","item 2999",[1,2,3],3,5,[1,2,3,1,2999]]
["name 2999",1,["2999"]]
A typed property that shares the variable still coerces and refuses
[3,"Cannot assign array to reference held by property App\\Box::$count of type int"]
A late complaint or callback has its frame, with variadic arguments
converted
destructed
"text 2999 2999 noisy"
["4 arguments are required, 3 given","sprintf",["%s %s %s","text 2999",2999]]
A destructor runs as soon as the call has released its object
destructed
popped
[]
A container's method has a frame when it throws
["Index invalid or out of range",61,2]
A name that was missing is found once it is declared
[false,false,false,false,true]
[true,true,true,true,true]
[1,true,false,1]
["8","9"]
