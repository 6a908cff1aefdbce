--TEST--
A hot loop gets each element of a generator that yields and delegates in turn
--FILE--
<?php
function inner() { yield 1; yield 2; yield 3; }
function outer() {
    for ($round = 0; $round < 50000; $round++) {
        $started = inner();
        $started->next();
        yield 10;
        yield from $started;
        yield from inner();
    }
}
$sum = 0;
foreach (outer() as $key => $value) {
    $sum += $key % 3 + $value;
}
echo $sum, "\n";
--EXPECT--
1399999
