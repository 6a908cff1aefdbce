<?php
// extension: dom

#[Native(instance: 'List')]
class DOMNodeList implements IteratorAggregate, Countable
{
    public int $length { #[Native] get {} }

    #[Native, TentativeReturnType] public function count(): int {}
    #[Native] public function getIterator(): Iterator {}
    #[Native] public function item(int $index) {}
    #[Native] public function __debugInfo() {}

    #[Native] private function __offsetGet(mixed $offset): mixed {}
    #[Native] private function __offsetExists(mixed $offset): bool {}
    #[Native] private function __offsetSet(mixed $offset, mixed $value): void {}
    #[Native] private function __offsetUnset(mixed $offset): void {}
}

#[Native(instance: 'List')]
class DOMNamedNodeMap implements IteratorAggregate, Countable
{
    public int $length { #[Native] get {} }

    #[Native, TentativeReturnType] public function getNamedItem(string $qualifiedName): ?DOMNode {}
    #[Native, TentativeReturnType] public function getNamedItemNS(?string $namespace, string $localName): ?DOMNode {}
    #[Native, TentativeReturnType] public function item(int $index): ?DOMNode {}
    #[Native, TentativeReturnType] public function count(): int {}
    #[Native] public function getIterator(): Iterator {}
    #[Native] public function __debugInfo() {}

    #[Native] private function __offsetGet(mixed $offset): mixed {}
    #[Native] private function __offsetExists(mixed $offset): bool {}
    #[Native] private function __offsetSet(mixed $offset, mixed $value): void {}
    #[Native] private function __offsetUnset(mixed $offset): void {}
}

/** What `getIterator` returns for a list or a map. */
#[Native(instance: 'Cursor'), NotSerializable]
final class DOMListIterator implements Iterator
{
    private function __construct() {}

    #[Native] public function current(): mixed {}
    #[Native] public function key(): mixed {}
    #[Native] public function next(): void {}
    #[Native] public function valid(): bool {}
    #[Native] public function rewind(): void {}
}
