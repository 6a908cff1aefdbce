<?php
// extension: pdo_pgsql

namespace Howdah\Pgsql;

use Howdah\Pdo\Failure;

/** A large object as a stream, through the server's own functions. It is open until its transaction ends. */
final class LargeObject
{
    private const string SCHEME = 'pgsql-large-object';
    private const int READ = 0x40000;
    private const int WRITE = 0x20000;

    /** @var resource */
    public mixed $context;
    public string $oid;
    private PdoConnection $connection;
    private string $descriptor;
    private bool $isAtEnd = false;

    /** Gives a stream, or false. */
    public static function open(PdoConnection $connection, string $oid, string $mode): mixed
    {
        $access = strpbrk($mode, 'w+') === false ? self::READ : self::READ | self::WRITE;
        $descriptor = $connection->value('SELECT lo_open($1, $2)', $oid, (string) $access);
        $context = stream_context_create([self::SCHEME => ['parts' => [$connection, $oid, $descriptor]]]);
        // No script has a use for the scheme, so it is registered only for this moment.
        stream_wrapper_register(self::SCHEME, self::class);
        try {
            return fopen(self::SCHEME . '://', $mode, context: $context);
        } finally {
            stream_wrapper_unregister(self::SCHEME);
        }
    }

    /** A stream tells of a failure by its result alone. */
    private function ask(string $expression, string ...$parameters): ?string
    {
        try {
            return $this->connection->value("SELECT $expression", $this->descriptor, ...$parameters);
        } catch (Failure) {
            return null;
        }
    }

    public function stream_open(string $path, string $mode, int $options, ?string &$openedPath): bool
    {
        /** @var array<string, array{parts: array{PdoConnection, string, string}}> $given */
        $given = stream_context_get_options($this->context);
        [$this->connection, $this->oid, $this->descriptor] = $given[self::SCHEME]['parts'];
        return true;
    }

    public function stream_read(int $count): string|false
    {
        $digits = $this->ask("encode(loread($1, $2), 'hex')", (string) $count);
        $this->isAtEnd = strlen($digits ?? '') < (2 * $count);
        return $digits === null ? false : hex2bin($digits);
    }

    public function stream_write(string $data): int
    {
        return (int) $this->ask("lowrite($1, decode($2, 'hex'))", bin2hex($data));
    }

    public function stream_eof(): bool
    {
        return $this->isAtEnd;
    }

    public function stream_seek(int $offset, int $whence): bool
    {
        $this->isAtEnd = false;
        return $this->ask('lo_lseek64($1, $2, $3)', (string) $offset, (string) $whence) !== null;
    }

    public function stream_tell(): int
    {
        return (int) $this->ask('lo_tell64($1)');
    }

    public function stream_flush(): bool
    {
        return true;
    }

    public function stream_stat(): false
    {
        return false;
    }
}

/** The id of the large object behind a stream, or else what is left to read from the stream. */
function stream_parameter(mixed $stream): int|string
{
    $wrapper = stream_get_meta_data($stream)['wrapper_data'] ?? null;
    return $wrapper instanceof LargeObject ? (int) $wrapper->oid : (string) stream_get_contents($stream);
}
