--TEST--
Equal priorities leave a queue in the order that PHP gives them
--FILE--
<?php
$queue = new SplPriorityQueue();
for ($i = 0; $i < 60; $i++) {
    $queue->insert($i, $i * 7 % 4);
    if ($i % 5 == 4) echo $queue->extract(), ' ';
}
echo implode(' ', iterator_to_array($queue, false)), "\n";

class Fussy extends SplMinHeap {
    protected function compare($a, $b): int {
        echo "$a?$b ";
        return $a == 13 || $b == 13 ? throw new Exception('unlucky') : parent::compare($a, $b);
    }
}
$heap = new Fussy();
foreach ([5, 3, 8, 1, 9, 2] as $number) $heap->insert($number);
echo $heap->extract(), ' ', $heap->extract(), "\n";
foreach ([fn() => $heap->insert(13), fn() => $heap->top(), fn() => new SplMaxHeap()->extract()] as $attempt) {
    try { $attempt(); } catch (Exception $e) { echo $e->getMessage(), ' ', count($heap), "\n"; }
}
--EXPECT--
1 5 9 13 17 21 25 29 33 41 45 49 53 57 37 18 38 42 10 22 46 50 54 26 2 6 30 58 14 34 51 39 55 43 47 31 59 23 11 3 27 19 15 35 7 56 36 40 32 8 0 44 24 52 20 4 48 16 28 12
5?3 3?8 5?1 3?1 3?9 8?2 1?2 2?3 8?2 1 8?3 9?3 9?5 9?5 2
5?13 unlucky 5
Heap is corrupted, heap properties are no longer ensured. 5
Can't extract from an empty heap 5
