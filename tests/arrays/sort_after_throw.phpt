--TEST--
A sort whose comparison throws still assigns what it has sorted
--FILE--
<?php
foreach (['usort', 'uasort'] as $sort) {
    [$array, $calls] = [['c' => 3, 'b' => 2, 'e' => 5, 'a' => 1], 0];
    try {
        $sort($array, function ($left, $right) use (&$calls) { return ++$calls > 1 ? throw new Exception('stop') : $left <=> $right; });
    } catch (Exception $error) {
        echo $error->getMessage(), " after $calls: ", json_encode($array), "\n";
    }
}
--EXPECT--
stop after 2: [2,3,5,1]
stop after 2: {"b":2,"c":3,"e":5,"a":1}
