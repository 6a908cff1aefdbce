<?php

// The game of life on a set of coordinates; stresses keys built from numbers, explode and counting.

declare(strict_types=1);

/**
 * @param array<string, true> $cells
 * @return array<string, true>
 */
function generation(array $cells): array
{
    $neighbours = [];
    foreach ($cells as $cell => $_) {
        [$x, $y] = array_map(intval(...), explode(',', $cell));
        foreach ([[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]] as [$dx, $dy]) {
            $key = (($x + $dx) & 127) . ',' . (($y + $dy) & 127);
            $neighbours[$key] = ($neighbours[$key] ?? 0) + 1;
        }
    }
    $next = [];
    foreach ($neighbours as $cell => $count) {
        if ($count === 3 || $count === 2 && array_key_exists($cell, $cells)) {
            $next[$cell] = true;
        }
    }
    return $next;
}

mt_srand(9);
$cells = [];
for ($i = 0; $i < 6000; $i++) {
    $cells[mt_rand(0, 127) . ',' . mt_rand(0, 127)] = true;
}
for ($round = (int) ceil(600 * (float) ($argv[1] ?? 1)); $round > 0; $round--) {
    $cells = generation($cells);
}
echo count($cells), "\n";
