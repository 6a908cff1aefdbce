--TEST--
A loop with an empty body runs to its end once it is hot
--FILE--
<?php
function count_to(int $end) { for ($i = 1; $i <= $end; $i++) yield $i; }
foreach (count_to(200000) as $last) {}
$items = range(1, 200000);
foreach ($items as &$item) { continue; }
echo "$last $item\n";
--EXPECT--
200000 200000
