<?php

// Places queens and draws a fractal; stresses recursion on object state, and float loops.

declare(strict_types=1);

final class Board
{
    /** @var array<int, bool> */
    private array $columns = [];
    /** @var array<int, bool> */
    private array $rising = [];
    /** @var array<int, bool> */
    private array $falling = [];

    public function __construct(private readonly int $size) {}

    public function solutions(int $row = 0): int
    {
        $count = (int) ($row === $this->size);
        for ($column = 0; $row < $this->size && $column < $this->size; $column++) {
            if (!empty($this->columns[$column]) || isset($this->rising[$row + $column], $this->columns[0])) {
                continue;
            }
            if (isset($this->falling[$row - $column])) {
                continue;
            }
            $this->columns[$column] = $this->rising[$row + $column] = $this->falling[$row - $column] = true;
            $count += $this->solutions($row + 1);
            unset($this->rising[$row + $column], $this->falling[$row - $column]);
            $this->columns[$column] = false;
        }
        return $count;
    }
}

function escape_time(float $cx, float $cy): int
{
    [$x, $y] = [0.0, 0.0];
    for ($time = 0; $time < 200 && (($x ** 2) + ($y ** 2)) <= 4; $time++) {
        [$x, $y] = [($x * $x) - ($y * $y) + $cx, (2 * $x * $y) + $cy];
    }
    return $time;
}

$total = 0;
for ($round = (int) ceil(10 * (float) ($argv[1] ?? 1)); $round > 0; $round--) {
    $total += new Board(9)->solutions();
    for ($pixel = 0; $pixel < 20_000; $pixel++) {
        $total += escape_time((($pixel % 200) / 70) - 2, (intdiv($pixel, 200) / 45) - 1.1);
    }
}
echo $total, "\n";
