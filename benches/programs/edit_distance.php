<?php

// Edit distances and a knapsack; stresses tables of integers, string offsets and min() of three.

declare(strict_types=1);

function distance(string $from, string $to): int
{
    $previous = range(0, strlen($to));
    for ($i = 1; $i <= strlen($from); $i++) {
        $current = [$i];
        for ($j = 1; $j <= strlen($to); $j++) {
            $change = $from[$i - 1] === $to[$j - 1] ? 0 : 1;
            $current[$j] = min($previous[$j] + 1, $current[$j - 1] + 1, $previous[$j - 1] + $change);
        }
        $previous = $current;
    }
    return $previous[strlen($to)];
}

/** @param list<array{weight: int, worth: int}> $items */
function knapsack(array $items, int $room): int
{
    $best = array_fill(0, $room + 1, 0);
    foreach ($items as ['weight' => $weight, 'worth' => $worth]) {
        for ($used = $room; $used >= $weight; $used--) {
            $best[$used] = max($best[$used], $best[$used - $weight] + $worth);
        }
    }
    return $best[$room];
}

mt_srand(3);
$total = 0;
for ($round = (int) ceil(150 * (float) ($argv[1] ?? 1)); $round > 0; $round--) {
    $total += distance(str_shuffle(str_repeat('gattaca', 50)), str_shuffle(str_repeat('catgut', 55)));
    $item = static fn(int $_): array => ['weight' => mt_rand(5, 90), 'worth' => mt_rand(1, 500)];
    $total += knapsack(array_map($item, range(1, 60)), 2000);
}
echo $total, "\n";
