--TEST--
An element costs the same however deep the delegation, and traces show each level
--FILE--
<?php
function nest(int $depth, int $count) {
    return $depth ? yield from nest($depth - 1, $count) : yield from range(1, $count);
}
$sum = 0;
foreach (nest(30000, 30000) as $number) {
    $sum += $number;
}
echo $sum, "\n";
function fail() { yield 1; throw new Exception; }
function relay($inner) { yield from $inner; }
try {
    iterator_to_array(relay(relay(fail())));
} catch (Exception $exception) {
    echo $exception->getTraceAsString(), "\n";
}
--EXPECTF--
450015000
#0 %s(11): fail()
#1 %s(11): relay(Object(Generator))
#2 [internal function]: relay(Object(Generator))
#3 %s(13): iterator_to_array(Object(Generator))
#4 {main}
