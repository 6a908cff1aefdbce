<?php
// extension: SPL

#[Native(instance: 'Entry'), NotSerializable]
class SplFileInfo implements Stringable
{
    #[Native]
    public function __construct(string $filename) {}

    #[Native, TentativeReturnType]
    public function getPath(): string {}

    #[Native, TentativeReturnType]
    public function getFilename(): string {}

    #[Native, TentativeReturnType]
    public function getExtension(): string {}

    #[Native, TentativeReturnType]
    public function getBasename(string $suffix = ''): string {}

    #[Native, TentativeReturnType]
    public function getPathname(): string {}

    #[Native, TentativeReturnType]
    public function getPerms(): int|false {}

    #[Native, TentativeReturnType]
    public function getInode(): int|false {}

    #[Native, TentativeReturnType]
    public function getSize(): int|false {}

    #[Native, TentativeReturnType]
    public function getOwner(): int|false {}

    #[Native, TentativeReturnType]
    public function getGroup(): int|false {}

    #[Native, TentativeReturnType]
    public function getATime(): int|false {}

    #[Native, TentativeReturnType]
    public function getMTime(): int|false {}

    #[Native, TentativeReturnType]
    public function getCTime(): int|false {}

    #[Native, TentativeReturnType]
    public function getType(): string|false {}

    #[Native, TentativeReturnType]
    public function isWritable(): bool {}

    #[Native, TentativeReturnType]
    public function isReadable(): bool {}

    #[Native, TentativeReturnType]
    public function isExecutable(): bool {}

    #[Native, TentativeReturnType]
    public function isFile(): bool {}

    #[Native, TentativeReturnType]
    public function isDir(): bool {}

    #[Native, TentativeReturnType]
    public function isLink(): bool {}

    #[Native, TentativeReturnType]
    public function getLinkTarget(): string|false {}

    #[Native, TentativeReturnType]
    public function getRealPath(): string|false {}

    #[Native, TentativeReturnType]
    public function getFileInfo(?string $class = null): SplFileInfo {}

    #[Native, TentativeReturnType]
    public function getPathInfo(?string $class = null): ?SplFileInfo {}

    #[Native, TentativeReturnType]
    public function openFile(string $mode = 'r', bool $useIncludePath = false, $context = null): SplFileObject {}

    #[Native, TentativeReturnType]
    public function setFileClass(string $class = SplFileObject::class): void {}

    #[Native, TentativeReturnType]
    public function setInfoClass(string $class = SplFileInfo::class): void {}

    #[Native(alias: 'SplFileInfo::getPathname')]
    public function __toString(): string {}

    #[Native, TentativeReturnType]
    public function __debugInfo(): array {}

    #[\Deprecated(since: '8.2')]
    final public function _bad_state_ex(): void
    {
        throw new Error('The parent constructor was not called: the object is in an invalid state');
    }
}
