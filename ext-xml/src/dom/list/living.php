<?php
// extension: dom

namespace Dom;

#[Native(instance: 'List')]
class NodeList implements \IteratorAggregate, \Countable
{
    public int $length { #[Native] get {} }

    #[Native] public function item(int $index): ?Node {}
    #[Native] public function count(): int {}
    #[Native] public function getIterator(): \Iterator {}
    #[Native] public function __debugInfo() {}

    #[Native] private function __offsetGet(mixed $offset): mixed {}
    #[Native] private function __offsetExists(mixed $offset): bool {}
    #[Native] private function __offsetSet(mixed $offset, mixed $value): void {}
    #[Native] private function __offsetUnset(mixed $offset): void {}
}

#[Native(instance: 'List')]
class HTMLCollection implements \IteratorAggregate, \Countable
{
    public int $length { #[Native] get {} }

    #[Native] public function item(int $index): ?Element {}
    #[Native] public function namedItem(string $key): ?Element {}
    #[Native] public function count(): int {}
    #[Native] public function getIterator(): \Iterator {}
    #[Native] public function __debugInfo() {}

    #[Native] private function __offsetGet(mixed $offset): mixed {}
    #[Native] private function __offsetExists(mixed $offset): bool {}
    #[Native] private function __offsetSet(mixed $offset, mixed $value): void {}
    #[Native] private function __offsetUnset(mixed $offset): void {}
}

#[Native(instance: 'List')]
class NamedNodeMap implements \IteratorAggregate, \Countable
{
    public int $length { #[Native] get {} }

    #[Native] public function item(int $index): ?Attr {}
    #[Native] public function getNamedItem(string $qualifiedName): ?Attr {}
    #[Native] public function getNamedItemNS(?string $namespace, string $localName): ?Attr {}
    #[Native] public function count(): int {}
    #[Native] public function getIterator(): \Iterator {}
    #[Native] public function __debugInfo() {}

    #[Native] private function __offsetGet(mixed $offset): mixed {}
    #[Native] private function __offsetExists(mixed $offset): bool {}
    #[Native] private function __offsetSet(mixed $offset, mixed $value): void {}
    #[Native] private function __offsetUnset(mixed $offset): void {}
}

#[Native(instance: 'List')]
class DtdNamedNodeMap implements \IteratorAggregate, \Countable
{
    public int $length { #[Native] get {} }

    #[Native] public function item(int $index): Entity|Notation|null {}
    #[Native] public function getNamedItem(string $qualifiedName): Entity|Notation|null {}
    #[Native] public function getNamedItemNS(?string $namespace, string $localName): Entity|Notation|null {}
    #[Native] public function count(): int {}
    #[Native] public function getIterator(): \Iterator {}
    #[Native] public function __debugInfo() {}

    #[Native] private function __offsetGet(mixed $offset): mixed {}
    #[Native] private function __offsetExists(mixed $offset): bool {}
    #[Native] private function __offsetSet(mixed $offset, mixed $value): void {}
    #[Native] private function __offsetUnset(mixed $offset): void {}
}
