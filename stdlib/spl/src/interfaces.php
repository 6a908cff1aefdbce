<?php
// extension: SPL

interface RecursiveIterator extends Iterator
{
    #[TentativeReturnType]
    public function hasChildren(): bool;

    #[TentativeReturnType]
    public function getChildren(): ?RecursiveIterator;
}

interface OuterIterator extends Iterator
{
    #[TentativeReturnType]
    public function getInnerIterator(): ?Iterator;
}

interface SeekableIterator extends Iterator
{
    #[TentativeReturnType]
    public function seek(int $offset): void;
}

interface SplObserver
{
    #[TentativeReturnType]
    public function update(SplSubject $subject): void;
}

interface SplSubject
{
    #[TentativeReturnType]
    public function attach(SplObserver $observer): void;

    #[TentativeReturnType]
    public function detach(SplObserver $observer): void;

    #[TentativeReturnType]
    public function notify(): void;
}

function spl_classes(): array
{
    $names = new ReflectionExtension('SPL')->getClassNames();
    sort($names);
    return array_combine($names, $names);
}
