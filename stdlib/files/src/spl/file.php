<?php
// extension: SPL

#[Native(instance: 'Entry')]
class SplFileObject extends SplFileInfo implements RecursiveIterator, SeekableIterator
{
    public const int DROP_NEW_LINE = 1;
    public const int READ_AHEAD = 2;
    public const int SKIP_EMPTY = 4;
    public const int READ_CSV = 8;

    #[Native]
    public function __construct(string $filename, string $mode = 'r', bool $useIncludePath = false, $context = null) {}

    #[Native, TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function eof(): bool {}

    #[Native, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function fgets(): string {}

    #[Native, TentativeReturnType]
    public function fread(int $length): string|false {}

    #[Native, TentativeReturnType]
    public function fgetcsv(string $separator = ',', string $enclosure = '"', string $escape = '\\'): array|false {}

    #[Native, TentativeReturnType]
    public function fputcsv(array $fields, string $separator = ',', string $enclosure = '"', string $escape = '\\', string $eol = "\n"): int|false {}

    #[Native, TentativeReturnType]
    public function setCsvControl(string $separator = ',', string $enclosure = '"', string $escape = '\\'): void {}

    #[Native, TentativeReturnType]
    public function getCsvControl(): array {}

    #[Native, TentativeReturnType]
    public function flock(int $operation, &$wouldBlock = null): bool {}

    #[Native, TentativeReturnType]
    public function fflush(): bool {}

    #[Native, TentativeReturnType]
    public function ftell(): int|false {}

    #[Native, TentativeReturnType]
    public function fseek(int $offset, int $whence = SEEK_SET): int {}

    #[Native, TentativeReturnType]
    public function fgetc(): string|false {}

    #[Native, TentativeReturnType]
    public function fpassthru(): int {}

    #[TentativeReturnType]
    public function fscanf(string $format, mixed &...$vars): array|int|null
    {
        return sscanf(self::fgets(), $format, ...$vars);
    }

    #[Native, TentativeReturnType]
    public function fwrite(string $data, ?int $length = null): int|false {}

    #[Native, TentativeReturnType]
    public function fstat(): array {}

    #[Native, TentativeReturnType]
    public function ftruncate(int $size): bool {}

    #[Native, TentativeReturnType]
    public function current(): array|string|false {}

    #[Native, TentativeReturnType]
    public function key(): int {}

    #[Native, TentativeReturnType]
    public function next(): void {}

    #[Native, TentativeReturnType]
    public function setFlags(int $flags): void {}

    #[Native, TentativeReturnType]
    public function getFlags(): int {}

    #[Native, TentativeReturnType]
    public function setMaxLineLen(int $maxLength): void {}

    #[Native, TentativeReturnType]
    public function getMaxLineLen(): int {}

    #[TentativeReturnType]
    public function hasChildren(): false
    {
        return false;
    }

    #[TentativeReturnType]
    public function getChildren(): null
    {
        return null;
    }

    #[Native, TentativeReturnType]
    public function seek(int $line): void {}

    #[Native(alias: 'SplFileObject::fgets'), TentativeReturnType]
    public function getCurrentLine(): string {}

    #[Native]
    public function __toString(): string {}
}

#[Native(instance: 'Entry')]
class SplTempFileObject extends SplFileObject
{
    #[Native]
    public function __construct(int $maxMemory = 2 * 1024 * 1024) {}
}
