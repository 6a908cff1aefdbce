<?php
// extension: SPL

#[Native(instance: 'Entry')]
class DirectoryIterator extends SplFileInfo implements SeekableIterator
{
    #[Native]
    public function __construct(string $directory) {}

    #[Native, TentativeReturnType]
    public function getFilename(): string {}

    #[TentativeReturnType]
    public function getExtension(): string
    {
        return parent::getExtension();
    }

    #[TentativeReturnType]
    public function getBasename(string $suffix = ''): string
    {
        return basename(self::getFilename(), $suffix);
    }

    #[Native, TentativeReturnType]
    public function isDot(): bool {}

    #[Native, TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function valid(): bool {}

    #[Native, TentativeReturnType]
    public function key(): mixed {}

    #[TentativeReturnType]
    public function current(): mixed
    {
        return $this;
    }

    #[Native, TentativeReturnType]
    public function next(): void {}

    #[Native, TentativeReturnType]
    public function seek(int $offset): void {}

    #[Native(alias: 'DirectoryIterator::getFilename')]
    public function __toString(): string {}
}

#[Native(instance: 'Entry')]
class FilesystemIterator extends DirectoryIterator
{
    public const int CURRENT_MODE_MASK = 240;
    public const int CURRENT_AS_PATHNAME = 32;
    public const int CURRENT_AS_FILEINFO = 0;
    public const int CURRENT_AS_SELF = 16;
    public const int KEY_MODE_MASK = 3840;
    public const int KEY_AS_PATHNAME = 0;
    public const int FOLLOW_SYMLINKS = 16384;
    public const int KEY_AS_FILENAME = 256;
    public const int NEW_CURRENT_AND_KEY = 256;
    public const int OTHER_MODE_MASK = 28672;
    public const int SKIP_DOTS = 4096;
    public const int UNIX_PATHS = 8192;

    #[Native]
    public function __construct(string $directory, int $flags = 4096) {}

    #[Native(alias: 'DirectoryIterator::rewind'), TentativeReturnType]
    public function rewind(): void {}

    #[Native, TentativeReturnType]
    public function key(): string {}

    #[Native, TentativeReturnType]
    public function current(): SplFileInfo|FilesystemIterator|string {}

    #[Native, TentativeReturnType]
    public function getFlags(): int {}

    #[Native, TentativeReturnType]
    public function setFlags(int $flags): void {}
}

#[Native(instance: 'Entry')]
class RecursiveDirectoryIterator extends FilesystemIterator implements RecursiveIterator
{
    #[Native(alias: 'FilesystemIterator::__construct')]
    public function __construct(string $directory, int $flags = 0) {}

    #[Native, TentativeReturnType]
    public function hasChildren(bool $allowLinks = false): bool {}

    #[Native, TentativeReturnType]
    public function getChildren(): RecursiveDirectoryIterator {}

    #[Native, TentativeReturnType]
    public function getSubPath(): string {}

    #[Native, TentativeReturnType]
    public function getSubPathname(): string {}
}

#[Native(instance: 'Entry')]
class GlobIterator extends FilesystemIterator implements Countable
{
    #[Native]
    public function __construct(string $pattern, int $flags = 0) {}

    #[Native, TentativeReturnType]
    public function count(): int {}
}
