<?php
// extension: intl

#[Native(instance: 'Names'), NotSerializable]
class IntlIterator implements Iterator
{
    #[Native, TentativeReturnType] public function current(): mixed {}
    #[Native, TentativeReturnType] public function key(): mixed {}
    #[Native, TentativeReturnType] public function next(): void {}
    #[Native, TentativeReturnType] public function rewind(): void {}
    #[Native, TentativeReturnType] public function valid(): bool {}
}
