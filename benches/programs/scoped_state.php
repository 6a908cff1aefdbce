<?php

// Old-style code; stresses globals, static variables, foreach by reference, destructors and finally.

declare(strict_types=1);

final class Timer
{
    public function __construct(private string $name) {}

    public function __destruct()
    {
        /** @var array<string, int> $spans */
        global $spans;
        $spans[$this->name] = ($spans[$this->name] ?? 0) + 1;
    }
}

function next_id(): int
{
    /** @var int $id */
    static $id = 0;
    return ++$id;
}

/** @param list<array{id: int, hits: int}> $rows */
function touch_rows(array &$rows): int
{
    /** @var int $touched */
    global $touched;
    $timer = new Timer('touch');
    try {
        foreach ($rows as &$row) {
            $row['hits'] += (next_id() ^ $row['id']) & 3;
            $touched++;
        }
        return $rows[0]['hits'];
    } finally {
        unset($timer);
    }
}

$spans = [];
$touched = 0;
$sum = 0;
$rows = array_map(static fn(int $id): array => ['id' => $id, 'hits' => 0], range(1, 20));
for ($round = (int) (600_000 * (float) ($argv[1] ?? 1)); $round > 0; $round--) {
    $sum += touch_rows($rows) % 7;
}
echo $sum, ' ', $touched, ' ', (string) json_encode($spans), "\n";
