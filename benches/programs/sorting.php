<?php

// Sorts by hand; stresses arrays passed by reference, swaps with list() and slices.

declare(strict_types=1);

/** @param list<int> $items */
function quicksort(array &$items, int $low, int $high): void
{
    while ($low < $high) {
        [$i, $j, $pivot] = [$low, $high, $items[($low + $high) >> 1]];
        while ($i <= $j) {
            while ($items[$i] < $pivot) {
                $i++;
            }
            while ($items[$j] > $pivot) {
                $j--;
            }
            if ($i <= $j) {
                [$items[$i], $items[$j]] = [$items[$j], $items[$i]];
                $i++;
                $j--;
            }
        }
        quicksort($items, $low, $j);
        $low = $i;
    }
}

/**
 * @param list<int> $items
 * @return list<int>
 */
function merge_sort(array $items): array
{
    if (count($items) < 2) {
        return $items;
    }
    $left = merge_sort(array_slice($items, 0, count($items) >> 1));
    $right = merge_sort(array_slice($items, count($items) >> 1));
    $merged = [];
    for ($i = $j = 0; $i < count($left) && $j < count($right);) {
        $merged[] = $left[$i] <= $right[$j] ? $left[$i++] : $right[$j++];
    }
    return [...$merged, ...array_slice($left, $i), ...array_slice($right, $j)];
}

mt_srand(2);
$hash = 0;
for ($round = (int) ceil(40 * (float) ($argv[1] ?? 1)); $round > 0; $round--) {
    $items = array_map(static fn(int $_): int => mt_rand(), range(1, 20_000));
    $merged = merge_sort($items);
    quicksort($items, 0, count($items) - 1);
    $hash = (($hash * 31) + $items[$round] + (int) ($items === $merged)) % 1_000_000_007;
}
echo $hash, "\n";
