<?php
// extension: Phar

class PharException extends Exception
{
}

/** What an archive's own code needs in order to run. Archives cannot be made or changed. */
class Phar
{
    public const int NONE = 0;
    public const int GZ = 4096;
    public const int BZ2 = 8192;
    public const int COMPRESSED = 61440;
    public const int PHAR = 1;
    public const int TAR = 2;
    public const int ZIP = 3;
    public const int MD5 = 1;
    public const int SHA1 = 2;
    public const int SHA256 = 3;
    public const int SHA512 = 4;

    private function __construct()
    {
    }

    #[Native]
    final public static function mapPhar(?string $alias = null, int $offset = 0): bool {}

    #[Native]
    final public static function loadPhar(string $filename, ?string $alias = null): bool {}

    #[Native]
    final public static function running(bool $returnPhar = true): string {}

    #[Native]
    final public static function interceptFileFuncs(): void {}

    final public static function webPhar(
        ?string $alias = null,
        ?string $index = null,
        ?string $fileNotFoundScript = null,
        array $mimeTypes = [],
        ?callable $rewrite = null,
    ): void {
        if (PHP_SAPI !== 'cli') {
            throw new PharException('Archives cannot be served to the web');
        }
        self::mapPhar($alias);
    }

    final public static function canWrite(): bool
    {
        return false;
    }
}
