--TEST--
Compiled code reaches the elements of SPL's containers without their methods
--FILE--
<?php
class Noisy { function __destruct() { echo "destructed\n"; } }
class Doubling extends ArrayObject { function offsetGet(mixed $key): mixed { return 2 * parent::offsetGet($key); } }
class Plain extends ArrayObject { function __construct() { parent::__construct(['a' => 0]); } }
class ByClass extends SplObjectStorage { function getHash(object $object): string { return $object::class; } }

function hot(object $container, callable $body) {
    for ($i = 0; $i < 3000; $i++) {
        try {
            $result = $body($container, $i, $i === 2999);
        } catch (Throwable $error) {
            $result = $error->getMessage();
        }
    }
    echo $container::class, ' ', json_encode($result), "\n";
}
set_error_handler(function ($level, $message) { echo "$message\n"; });

hot(new SplFixedArray(4), function ($array, $i, $isLast) {
    $array[$i & 1] = "item $i";
    return [$array[$i & 1], $array[$isLast ? '1' : 1], isset($array[0]), isset($array[3]), isset($array[9])];
});
hot(new SplFixedArray(4), function ($array, $i, $isLast) { $array[$isLast ? 4 : 3] = $i; });
hot(new ArrayObject, function ($array, $i, $isLast) {
    $array['a'] = "item $i";
    $array['7'] = null;
    $array[] = $i;
    return [$array['a'], $array[8], $array[$isLast ? 'missing' : 7], isset($array[7]), count($array)];
});
hot(new ArrayObject, function ($array, $i, $isLast) {
    $array[0] = $i === 2998 ? new Noisy : $i;
    if ($isLast) echo "replaced\n";
});
hot(new Doubling, function ($array, $i) { $array['a'] = $i; return $array['a']; });
hot(new Plain, function ($array, $i) { $array['a'] = $array['a'] + 1; return $array['a']; });
hot(new SplStack, function ($stack, $i) { $stack[] = $i; return [$stack[0], isset($stack[$i]), isset($stack[$i + 1])]; });
hot(new SplQueue, function ($queue, $i) { $queue[] = $i; $queue[0] = -$i; return [$queue[0], $queue[$i]]; });
hot(new SplObjectStorage, function ($storage, $i) {
    $key = new stdClass;
    $before = isset($storage[$key]);
    $storage[$key] = $i & 1 ? null : $i;
    return [$before, isset($storage[$key]), $storage[$key], count($storage)];
});
hot(new ByClass, function ($storage, $i) { $storage[new stdClass] = $i; return [$storage[new stdClass], count($storage)]; });
hot(new WeakMap, function ($map, $i) {
    $key = new stdClass;
    $before = isset($map[$key]);
    $map[$key] = "value $i";
    return [$before, $map[$key], count($map)];
});

$array = new ArrayObject(['a' => 1, 'b' => 2, 'c' => 3]);
$iterator = $array->getIterator();
foreach ($iterator as $key => $value) {
    echo "$key=$value {$iterator->key()} ";
    if ($key === 'a') $array['d'] = 4;
    if ($key === 'b') $iterator->next();
}
var_dump($iterator->valid(), iterator_to_array($iterator) === $array->getArrayCopy());
?>
--EXPECT--
SplFixedArray ["item 2999","item 2999",true,false,false]
SplFixedArray "Index invalid or out of range"
Undefined array key "missing"
ArrayObject ["item 2999",0,null,false,3002]
destructed
replaced
ArrayObject null
Doubling 5998
Plain 3000
SplStack [2999,true,false]
SplQueue [-2999,2999]
SplObjectStorage [false,true,null,3000]
ByClass [2999,1]
WeakMap [false,"value 2999",1]
a=1 a b=2 b d=4 d bool(false)
bool(true)
