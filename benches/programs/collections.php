<?php

// Works on collections through PHP's interfaces; stresses Iterator, ArrayAccess, Countable and SplObjectStorage.

declare(strict_types=1);

/**
 * @implements Iterator<int, int>
 * @implements ArrayAccess<int, int>
 */
final class Ring implements Iterator, ArrayAccess, Countable
{
    private int $position = 0;

    /** @param array<int, int> $items */
    public function __construct(private array $items) {}

    #[Override]
    public function rewind(): void
    {
        $this->position = 0;
    }

    #[Override]
    public function valid(): bool
    {
        return $this->position < count($this->items);
    }

    #[Override]
    public function current(): int
    {
        return $this->items[$this->position];
    }

    #[Override]
    public function key(): int
    {
        return $this->position;
    }

    #[Override]
    public function next(): void
    {
        $this->position++;
    }

    #[Override]
    public function count(): int
    {
        return count($this->items);
    }

    #[Override]
    public function offsetExists(mixed $offset): bool
    {
        return isset($this->items[$offset]);
    }

    #[Override]
    public function offsetGet(mixed $offset): int
    {
        return $this->items[$offset % count($this->items)];
    }

    #[Override]
    public function offsetSet(mixed $offset, mixed $value): void
    {
        $this->items[(int) $offset % count($this->items)] = $value;
    }

    #[Override]
    public function offsetUnset(mixed $offset): void
    {
        $this->items[$offset] = 0;
    }
}

$ring = new Ring(range(1, 500));
$sum = 0;
for ($round = (int) ceil(4000 * (float) ($argv[1] ?? 1)); $round > 0; $round--) {
    $seen = new SplObjectStorage();
    foreach ($ring as $position => $value) {
        $ring[$position] = ($value + $ring[$position + 7] + count($ring)) % 1009;
        if (($value % 16) === 0) {
            $seen[(object) ['at' => $position]] = $value;
        }
    }
    $sum += count($seen) + array_sum(iterator_to_array(new ArrayIterator([$ring[3], $ring[9]])));
}
echo $sum, "\n";
