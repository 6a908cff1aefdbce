<?php
// extension: dom

namespace Dom;

#[Native(instance: 'Classes'), NotSerializable]
final class TokenList implements \IteratorAggregate, \Countable
{
    public int $length { #[Native] get {} }
    public string $value { #[Native] get {} #[Native] set {} }

    private function __construct() {}

    #[Native] public function item(int $index): ?string {}
    #[Native] public function contains(string $token): bool {}
    #[Native] public function add(string ...$tokens): void {}
    #[Native] public function remove(string ...$tokens): void {}
    #[Native] public function toggle(string $token, ?bool $force = null): bool {}
    #[Native] public function replace(string $token, string $newToken): bool {}
    #[Native] public function supports(string $token): bool {}
    #[Native] public function count(): int {}
    #[Native] public function __debugInfo() {}

    public function getIterator(): \Iterator
    {
        return (function (): \Generator {
            for ($index = 0; ($token = $this->item($index)) !== null; $index++) {
                yield $index => $token;
            }
        })();
    }

    #[Native] private function __offsetGet(mixed $offset): mixed {}
    #[Native] private function __offsetExists(mixed $offset): bool {}
    #[Native] private function __offsetSet(mixed $offset, mixed $value): void {}
    #[Native] private function __offsetUnset(mixed $offset): void {}
}
