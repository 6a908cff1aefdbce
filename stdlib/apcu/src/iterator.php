<?php
// extension: apcu

const APC_LIST_ACTIVE = 1;
const APC_LIST_DELETED = 2;
const APC_ITER_NONE = 0;
const APC_ITER_TYPE = 1;
const APC_ITER_KEY = 2;
const APC_ITER_VALUE = 4;
const APC_ITER_NUM_HITS = 8;
const APC_ITER_MTIME = 16;
const APC_ITER_CTIME = 32;
const APC_ITER_DTIME = 64;
const APC_ITER_ATIME = 128;
const APC_ITER_REFCOUNT = 256;
const APC_ITER_MEM_SIZE = 512;
const APC_ITER_TTL = 1024;
const APC_ITER_ALL = 4294967295;

#[Native(instance: 'Listing')]
class APCUIterator implements Iterator
{
    #[Native]
    public function __construct(
        $search = null,
        int $format = APC_ITER_ALL,
        int $chunk_size = 0,
        int $list = APC_LIST_ACTIVE,
    ) {}
    #[Native] public function rewind(): void {}
    #[Native] public function next(): void {}
    #[Native] public function valid(): bool {}
    #[Native] public function key(): string|int {}
    #[Native] public function current(): mixed {}
    #[Native] public function getTotalHits(): int {}
    #[Native] public function getTotalSize(): int {}
    #[Native] public function getTotalCount(): int {}
}
