<?php
// extension: SPL

#[Native(instance: 'List')]
class SplDoublyLinkedList implements Iterator, Countable, ArrayAccess, Serializable
{
    public const int IT_MODE_LIFO = 2;
    public const int IT_MODE_FIFO = 0;
    public const int IT_MODE_DELETE = 1;
    public const int IT_MODE_KEEP = 0;

    #[Native, Frameless, TentativeReturnType]
    public function add(int $index, mixed $value): void {}

    #[Native, Frameless, TentativeReturnType]
    public function pop(): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function shift(): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function push(mixed $value): void {}

    #[Native, Frameless, TentativeReturnType]
    public function unshift(mixed $value): void {}

    #[Native, Frameless, TentativeReturnType]
    public function top(): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function bottom(): mixed {}

    #[Native, TentativeReturnType]
    public function __debugInfo(): array {}

    #[Native, Frameless, TentativeReturnType]
    public function count(): int {}

    #[Native, Frameless, TentativeReturnType]
    public function isEmpty(): bool {}

    #[Native, TentativeReturnType]
    public function setIteratorMode(int $mode): int {}

    #[Native, TentativeReturnType]
    public function getIteratorMode(): int {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetExists($index): bool {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetGet($index): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetSet($index, mixed $value): void {}

    #[Native, Frameless, TentativeReturnType]
    public function offsetUnset($index): void {}

    #[Native, Frameless, TentativeReturnType]
    public function rewind(): void {}

    #[Native, Frameless, TentativeReturnType]
    public function current(): mixed {}

    #[Native, Frameless, TentativeReturnType]
    public function key(): int {}

    #[Native, Frameless, TentativeReturnType]
    public function prev(): void {}

    #[Native, Frameless, TentativeReturnType]
    public function next(): void {}

    #[Native, Frameless, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function unserialize(string $data): void {}

    #[Native, TentativeReturnType]
    public function serialize(): string {}

    #[Native, TentativeReturnType]
    public function __serialize(): array {}

    #[Native, TentativeReturnType]
    public function __unserialize(array $data): void {}

    /** What `foreach` walks, so that loops over one list can nest. */
    private function __cursor(): Generator
    {
        $mode = self::getIteratorMode();
        $isReversed = (bool) ($mode & self::IT_MODE_LIFO);
        if ($mode & self::IT_MODE_DELETE) {
            while (!self::isEmpty()) {
                yield ($isReversed ? self::count() - 1 : 0) => $isReversed ? self::top() : self::bottom();
                self::isEmpty() || ($isReversed ? self::pop() : self::shift());
            }
            return;
        }
        $index = $isReversed ? self::count() - 1 : 0;
        for (; $index >= 0 && $index < self::count(); $index += $isReversed ? -1 : 1) {
            yield $index => $this->__item($index);
        }
    }

    #[Native]
    private function __item(int $index): mixed {}
}

#[Native(instance: 'List')]
class SplQueue extends SplDoublyLinkedList
{
    #[Native(alias: 'SplDoublyLinkedList::push'), Frameless, TentativeReturnType]
    public function enqueue(mixed $value): void {}

    #[Native(alias: 'SplDoublyLinkedList::shift'), Frameless, TentativeReturnType]
    public function dequeue(): mixed {}
}

class SplStack extends SplDoublyLinkedList {}
