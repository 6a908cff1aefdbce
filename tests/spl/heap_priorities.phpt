--TEST--
Heaps order integers, floats and mixed priorities alike, ties included
--FILE--
<?php
mt_srand(3);
$kinds = [
    'int' => fn() => mt_rand(-5, 5),
    'float' => fn() => [0.5, -0.0, 0.0, NAN, INF, -1.5][mt_rand(0, 5)],
    'mixed' => fn() => [1, 1.5, '2', -3, 0.0][mt_rand(0, 4)],
];
foreach ([new SplPriorityQueue, new SplMinHeap, new SplMaxHeap] as $heap) {
    // One heap takes each kind in turn, and is emptied in between.
    foreach ($kinds as $kind => $priority) {
        $order = [];
        for ($i = 0; $i < 60; $i++) {
            $heap instanceof SplHeap ? $heap->insert($priority()) : $heap->insert($i, $priority());
            if ($i % 3 === 2) $order[] = $heap->extract();
        }
        echo $heap::class, " $kind ", md5(serialize([...$order, ...$heap])), "\n";
    }
}
--EXPECT--
SplPriorityQueue int 392b2ad4947235950778846057a0085a
SplPriorityQueue float 4b18957fdf56171dcd310e07e586ce6f
SplPriorityQueue mixed 4537b7c8fae4407a28ef4b780b6aea1f
SplMinHeap int 8ea78de279f2f61e4cac24b88005a72f
SplMinHeap float 3267c7ce4e214a86a8d3878a81ac869a
SplMinHeap mixed a40323855aacd2ec37c3542a8bbf5779
SplMaxHeap int 0c503c8176a92be0b22efa3234a8c1dc
SplMaxHeap float b32d65f86cf437887c26ffac53ddc275
SplMaxHeap mixed be1439dfa925b485b340fe046cdd51d4
