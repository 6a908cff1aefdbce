<?php
// extension: zip

#[Native(instance: 'State')]
class ZipArchive implements Countable
{
    public const string LIBZIP_VERSION = UNKNOWN;

    public const int CREATE = 1, EXCL = 2, CHECKCONS = 4, OVERWRITE = 8, RDONLY = 16;

    public const int FL_NOCASE = 1, FL_NODIR = 2, FL_COMPRESSED = 4, FL_UNCHANGED = 8, FL_RECOMPRESS = 16,
        FL_ENCRYPTED = 32, FL_OVERWRITE = 8192, FL_LOCAL = 256, FL_CENTRAL = 512, FL_ENC_GUESS = 0,
        FL_ENC_RAW = 64, FL_ENC_STRICT = 128, FL_ENC_UTF_8 = 2048, FL_ENC_CP437 = 4096,
        FL_OPEN_FILE_NOW = 1073741824;

    public const int CM_DEFAULT = -1, CM_STORE = 0, CM_SHRINK = 1, CM_REDUCE_1 = 2, CM_REDUCE_2 = 3, CM_REDUCE_3 = 4,
        CM_REDUCE_4 = 5, CM_IMPLODE = 6, CM_DEFLATE = 8, CM_DEFLATE64 = 9, CM_PKWARE_IMPLODE = 10,
        CM_BZIP2 = 12, CM_LZMA = 14, CM_LZMA2 = 33, CM_XZ = 95, CM_TERSE = 18, CM_LZ77 = 19,
        CM_WAVPACK = 97, CM_PPMD = 98;

    public const int ER_OK = 0, ER_MULTIDISK = 1, ER_RENAME = 2, ER_CLOSE = 3, ER_SEEK = 4, ER_READ = 5, ER_WRITE = 6,
        ER_CRC = 7, ER_ZIPCLOSED = 8, ER_NOENT = 9, ER_EXISTS = 10, ER_OPEN = 11, ER_TMPOPEN = 12,
        ER_ZLIB = 13, ER_MEMORY = 14, ER_CHANGED = 15, ER_COMPNOTSUPP = 16, ER_EOF = 17, ER_INVAL = 18,
        ER_NOZIP = 19, ER_INTERNAL = 20, ER_INCONS = 21, ER_REMOVE = 22, ER_DELETED = 23,
        ER_ENCRNOTSUPP = 24, ER_RDONLY = 25, ER_NOPASSWD = 26, ER_WRONGPASSWD = 27, ER_OPNOTSUPP = 28,
        ER_INUSE = 29, ER_TELL = 30, ER_COMPRESSED_DATA = 31, ER_CANCELLED = 32;

    public const int AFL_RDONLY = 2;

    public const int OPSYS_DOS = 0, OPSYS_AMIGA = 1, OPSYS_OPENVMS = 2, OPSYS_UNIX = 3, OPSYS_VM_CMS = 4,
        OPSYS_ATARI_ST = 5, OPSYS_OS_2 = 6, OPSYS_MACINTOSH = 7, OPSYS_Z_SYSTEM = 8, OPSYS_CPM = 9,
        OPSYS_WINDOWS_NTFS = 10, OPSYS_MVS = 11, OPSYS_VSE = 12, OPSYS_ACORN_RISC = 13, OPSYS_VFAT = 14,
        OPSYS_ALTERNATE_MVS = 15, OPSYS_BEOS = 16, OPSYS_TANDEM = 17, OPSYS_OS_400 = 18, OPSYS_OS_X = 19,
        OPSYS_DEFAULT = 3;

    public const int EM_NONE = 0, EM_TRAD_PKWARE = 1, EM_AES_128 = 257, EM_AES_192 = 258, EM_AES_256 = 259,
        EM_UNKNOWN = 65535;

    public const int LENGTH_TO_END = 0;

    public int $lastId { #[Native] get {} }
    public int $status { #[Native] get {} }
    public int $statusSys { #[Native] get {} }
    public int $numFiles { #[Native] get {} }
    public string $filename { #[Native] get {} }
    public string $comment { #[Native] get {} }

    #[Native, TentativeReturnType]
    public function open(string $filename, int $flags = 0): int|bool {}

    #[Native, TentativeReturnType]
    public function setPassword(#[\SensitiveParameter] string $password): bool {}

    #[Native, TentativeReturnType]
    public function close(): bool {}

    #[Native, TentativeReturnType]
    public function count(): int {}

    #[Native, TentativeReturnType]
    public function getStatusString(): string {}

    #[Native]
    public function clearError(): void {}

    #[Native, TentativeReturnType]
    public function addEmptyDir(string $dirname, int $flags = 0): bool {}

    #[Native, TentativeReturnType]
    public function addFromString(string $name, string $content, int $flags = ZipArchive::FL_OVERWRITE): bool {}

    #[Native, TentativeReturnType]
    public function addFile(
        string $filepath,
        string $entryname = '',
        int $start = 0,
        int $length = ZipArchive::LENGTH_TO_END,
        int $flags = ZipArchive::FL_OVERWRITE,
    ): bool {}

    #[Native, TentativeReturnType]
    public function replaceFile(
        string $filepath,
        int $index,
        int $start = 0,
        int $length = ZipArchive::LENGTH_TO_END,
        int $flags = 0,
    ): bool {}

    #[Native, TentativeReturnType]
    public function addGlob(string $pattern, int $flags = 0, array $options = []): array|false {}

    #[Native, TentativeReturnType]
    public function addPattern(string $pattern, string $path = '.', array $options = []): array|false {}

    #[Native, TentativeReturnType]
    public function renameIndex(int $index, string $new_name): bool {}

    #[Native, TentativeReturnType]
    public function renameName(string $name, string $new_name): bool {}

    #[Native, TentativeReturnType]
    public function setArchiveComment(string $comment): bool {}

    #[Native, TentativeReturnType]
    public function getArchiveComment(int $flags = 0): string|false {}

    #[Native]
    public function setArchiveFlag(int $flag, int $value): bool {}

    #[Native]
    public function getArchiveFlag(int $flag, int $flags = 0): int {}

    #[Native, TentativeReturnType]
    public function setCommentIndex(int $index, string $comment): bool {}

    #[Native, TentativeReturnType]
    public function setCommentName(string $name, string $comment): bool {}

    #[Native, TentativeReturnType]
    public function setMtimeIndex(int $index, int $timestamp, int $flags = 0): bool {}

    #[Native, TentativeReturnType]
    public function setMtimeName(string $name, int $timestamp, int $flags = 0): bool {}

    #[Native, TentativeReturnType]
    public function getCommentIndex(int $index, int $flags = 0): string|false {}

    #[Native, TentativeReturnType]
    public function getCommentName(string $name, int $flags = 0): string|false {}

    #[Native, TentativeReturnType]
    public function deleteIndex(int $index): bool {}

    #[Native, TentativeReturnType]
    public function deleteName(string $name): bool {}

    #[Native, TentativeReturnType]
    public function statName(string $name, int $flags = 0): array|false {}

    #[Native, TentativeReturnType]
    public function statIndex(int $index, int $flags = 0): array|false {}

    #[Native, TentativeReturnType]
    public function locateName(string $name, int $flags = 0): int|false {}

    #[Native, TentativeReturnType]
    public function getNameIndex(int $index, int $flags = 0): string|false {}

    #[Native, TentativeReturnType]
    public function unchangeArchive(): bool {}

    #[Native, TentativeReturnType]
    public function unchangeAll(): bool {}

    #[Native, TentativeReturnType]
    public function unchangeIndex(int $index): bool {}

    #[Native, TentativeReturnType]
    public function unchangeName(string $name): bool {}

    #[Native, TentativeReturnType]
    public function extractTo(string $pathto, array|string|null $files = null): bool {}

    #[Native, TentativeReturnType]
    public function getFromName(string $name, int $len = 0, int $flags = 0): string|false {}

    #[Native, TentativeReturnType]
    public function getFromIndex(int $index, int $len = 0, int $flags = 0): string|false {}

    #[Native]
    public function getStreamIndex(int $index, int $flags = 0) {}

    #[Native]
    public function getStreamName(string $name, int $flags = 0) {}

    #[Native]
    public function getStream(string $name) {}

    #[Native, TentativeReturnType]
    public function setExternalAttributesName(string $name, int $opsys, int $attr, int $flags = 0): bool {}

    #[Native, TentativeReturnType]
    public function setExternalAttributesIndex(int $index, int $opsys, int $attr, int $flags = 0): bool {}

    #[Native, TentativeReturnType]
    public function getExternalAttributesName(string $name, &$opsys, &$attr, int $flags = 0): bool {}

    #[Native, TentativeReturnType]
    public function getExternalAttributesIndex(int $index, &$opsys, &$attr, int $flags = 0): bool {}

    #[Native, TentativeReturnType]
    public function setCompressionName(string $name, int $method, int $compflags = 0): bool {}

    #[Native, TentativeReturnType]
    public function setCompressionIndex(int $index, int $method, int $compflags = 0): bool {}

    #[Native, TentativeReturnType]
    public function setEncryptionName(
        string $name,
        int $method,
        #[\SensitiveParameter] ?string $password = null,
    ): bool {}

    #[Native, TentativeReturnType]
    public function setEncryptionIndex(
        int $index,
        int $method,
        #[\SensitiveParameter] ?string $password = null,
    ): bool {}

    #[Native, TentativeReturnType]
    public function registerProgressCallback(float $rate, callable $callback): bool {}

    #[Native, TentativeReturnType]
    public function registerCancelCallback(callable $callback): bool {}

    #[Native]
    public static function isCompressionMethodSupported(int $method, bool $enc = true): bool {}

    #[Native]
    public static function isEncryptionMethodSupported(int $method, bool $enc = true): bool {}
}
