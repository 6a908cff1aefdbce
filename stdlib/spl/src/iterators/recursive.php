<?php
// extension: SPL

#[Native(instance: 'Walk')]
class RecursiveIteratorIterator implements OuterIterator
{
    public const int LEAVES_ONLY = 0;
    public const int SELF_FIRST = 1;
    public const int CHILD_FIRST = 2;
    public const int CATCH_GET_CHILD = 16;

    #[Native]
    public function __construct(Traversable $iterator, int $mode = RecursiveIteratorIterator::LEAVES_ONLY, int $flags = 0) {}

    #[Native, TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function key(): mixed {}

    #[Native, TentativeReturnType]
    public function current(): mixed {}

    #[Native, TentativeReturnType]
    public function next(): void {}

    #[Native, TentativeReturnType]
    public function getDepth(): int {}

    #[Native, TentativeReturnType]
    public function getSubIterator(?int $level = null): ?RecursiveIterator {}

    #[Native, TentativeReturnType]
    public function getInnerIterator(): RecursiveIterator {}

    #[Native, TentativeReturnType]
    public function beginIteration(): void {}

    #[Native(alias: 'RecursiveIteratorIterator::beginIteration'), TentativeReturnType]
    public function endIteration(): void {}

    #[Native, TentativeReturnType]
    public function callHasChildren(): bool {}

    #[Native, TentativeReturnType]
    public function callGetChildren(): ?RecursiveIterator {}

    #[Native(alias: 'RecursiveIteratorIterator::beginIteration'), TentativeReturnType]
    public function beginChildren(): void {}

    #[Native(alias: 'RecursiveIteratorIterator::beginIteration'), TentativeReturnType]
    public function endChildren(): void {}

    #[Native(alias: 'RecursiveIteratorIterator::beginIteration'), TentativeReturnType]
    public function nextElement(): void {}

    #[Native, TentativeReturnType]
    public function setMaxDepth(int $maxDepth = -1): void {}

    #[Native, TentativeReturnType]
    public function getMaxDepth(): int|false {}

    #[Native]
    public function __call(string $name, array $arguments) {}
}
