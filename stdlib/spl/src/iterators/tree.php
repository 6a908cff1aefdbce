<?php
// extension: SPL

#[Native(instance: 'Walk')]
class RecursiveTreeIterator extends RecursiveIteratorIterator
{
    public const int BYPASS_CURRENT = 4;
    public const int BYPASS_KEY = 8;
    public const int PREFIX_LEFT = 0;
    public const int PREFIX_MID_HAS_NEXT = 1;
    public const int PREFIX_MID_LAST = 2;
    public const int PREFIX_END_HAS_NEXT = 3;
    public const int PREFIX_END_LAST = 4;
    public const int PREFIX_RIGHT = 5;

    #[Native]
    public function __construct(RecursiveIterator|IteratorAggregate $iterator, int $flags = RecursiveTreeIterator::BYPASS_KEY, int $cachingIteratorFlags = CachingIterator::CATCH_GET_CHILD, int $mode = RecursiveTreeIterator::SELF_FIRST) {}

    #[Native, TentativeReturnType]
    public function key(): mixed {}

    #[Native, TentativeReturnType]
    public function current(): mixed {}

    #[Native, TentativeReturnType]
    public function getPrefix(): string {}

    #[Native, TentativeReturnType]
    public function setPostfix(string $postfix): void {}

    #[Native, TentativeReturnType]
    public function setPrefixPart(int $part, string $value): void {}

    #[Native, TentativeReturnType]
    public function getEntry(): string {}

    #[Native, TentativeReturnType]
    public function getPostfix(): string {}
}
