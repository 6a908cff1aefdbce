<?php

// Parses, groups and formats text records; stresses small string builtins, dynamic properties and sorting.

declare(strict_types=1);

mt_srand(6);
$lines = [];
for ($id = 0; $id < 5000; $id++) {
    $day = sprintf('2024-%02d-%02d', mt_rand(1, 12), mt_rand(1, 28));
    $lines[] = implode(';', [$id, ' Shop ' . chr(mt_rand(65, 90)) . ' ', $day, mt_rand(100, 99_999) / 100, 'a|b|c']);
}
$length = 0;
for ($round = (int) ceil(100 * (float) ($argv[1] ?? 1)); $round > 0; $round--) {
    $groups = [];
    foreach ($lines as $line) {
        $row = (object) array_combine(['id', 'shop', 'day', 'amount', 'tags'], explode(';', $line));
        $row->month = substr((string) $row->day, 0, 7);
        $key = strtoupper(trim((string) $row->shop)) . '/' . $row->month;
        $groups[$key] ??= (object) ['sum' => 0.0, 'count' => 0];
        $groups[$key]->sum += is_numeric($row->amount) ? (float) $row->amount : 0.0;
        $groups[$key]->count += str_contains((string) $row->tags, '|') ? substr_count((string) $row->tags, '|') : 0;
    }
    uasort($groups, static fn(stdClass $a, stdClass $b): int => [$b->count, $b->sum] <=> [$a->count, $a->sum]);
    foreach ($groups as $key => $group) {
        $length += strlen(str_pad($key, 20) . number_format((float) $group->sum, 2));
    }
}
echo $length, "\n";
