<?php
// extension: SPL

#[Native(instance: 'Decorator')]
abstract class FilterIterator extends IteratorIterator
{
    #[TentativeReturnType]
    abstract public function accept(): bool;

    #[Native]
    public function __construct(Iterator $iterator) {}

    #[Native, TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function next(): void {}
}

#[Native(instance: 'Decorator')]
abstract class RecursiveFilterIterator extends FilterIterator implements RecursiveIterator
{
    #[Native]
    public function __construct(RecursiveIterator $iterator) {}

    #[Native, TentativeReturnType]
    public function hasChildren(): bool {}

    #[Native, TentativeReturnType]
    public function getChildren(): ?RecursiveFilterIterator {}
}

#[Native(instance: 'Decorator')]
class ParentIterator extends RecursiveFilterIterator
{
    #[Native(alias: 'RecursiveFilterIterator::__construct')]
    public function __construct(RecursiveIterator $iterator) {}

    #[Native(alias: 'RecursiveFilterIterator::hasChildren'), TentativeReturnType]
    public function accept(): bool {}
}

#[Native(instance: 'Decorator')]
class CallbackFilterIterator extends FilterIterator
{
    #[Native]
    public function __construct(Iterator $iterator, #[Unresolved] callable $callback) {}

    #[Native, TentativeReturnType]
    public function accept(): bool {}
}

#[Native(instance: 'Decorator')]
class RecursiveCallbackFilterIterator extends CallbackFilterIterator implements RecursiveIterator
{
    #[Native(alias: 'CallbackFilterIterator::__construct')]
    public function __construct(RecursiveIterator $iterator, #[Unresolved] callable $callback) {}

    #[Native(alias: 'RecursiveFilterIterator::hasChildren'), TentativeReturnType]
    public function hasChildren(): bool {}

    #[Native, TentativeReturnType]
    public function getChildren(): RecursiveCallbackFilterIterator {}
}

#[Native(instance: 'Decorator')]
class RegexIterator extends FilterIterator
{
    public const int USE_KEY = 1;
    public const int INVERT_MATCH = 2;
    public const int MATCH = 0;
    public const int GET_MATCH = 1;
    public const int ALL_MATCHES = 2;
    public const int SPLIT = 3;
    public const int REPLACE = 4;

    public ?string $replacement = null;

    #[Native]
    public function __construct(Iterator $iterator, string $pattern, int $mode = RegexIterator::MATCH, int $flags = 0, int $pregFlags = 0) {}

    #[Native, TentativeReturnType]
    public function accept(): bool {}

    #[Native, TentativeReturnType]
    public function getMode(): int {}

    #[Native, TentativeReturnType]
    public function setMode(int $mode): void {}

    #[Native, TentativeReturnType]
    public function getFlags(): int {}

    #[Native, TentativeReturnType]
    public function setFlags(int $flags): void {}

    #[Native, TentativeReturnType]
    public function getRegex(): string {}

    #[Native, TentativeReturnType]
    public function getPregFlags(): int {}

    #[Native, TentativeReturnType]
    public function setPregFlags(int $pregFlags): void {}
}

#[Native(instance: 'Decorator')]
class RecursiveRegexIterator extends RegexIterator implements RecursiveIterator
{
    #[Native(alias: 'RegexIterator::__construct')]
    public function __construct(RecursiveIterator $iterator, string $pattern, int $mode = RecursiveRegexIterator::MATCH, int $flags = 0, int $pregFlags = 0) {}

    #[Native, TentativeReturnType]
    public function accept(): bool {}

    #[Native(alias: 'RecursiveFilterIterator::hasChildren'), TentativeReturnType]
    public function hasChildren(): bool {}

    #[Native, TentativeReturnType]
    public function getChildren(): RecursiveRegexIterator {}
}
