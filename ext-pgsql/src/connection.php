<?php
// extension: pdo_pgsql

namespace Howdah\Pgsql;

use Howdah\Pdo\Failure;

/** Beside what PDO asks of every driver, it has the methods that `Pdo\Pgsql` passes on. */
#[Native(instance: 'Database'), Service('pdo_driver', 'pgsql'), NotSerializable]
final class PdoConnection implements \Howdah\Pdo\Connection
{
    #[Native]
    public function __construct(
        string $source,
        ?string $user,
        #[\SensitiveParameter] ?string $password,
        array $options,
        #[\SensitiveParameter] ?string $pool,
    ) {}

    public function dialect(): int
    {
        return self::DOLLAR_QUOTES | self::NUMBERED_PLACEHOLDERS | self::LETTER_BOOLEANS;
    }

    #[Native] public function execute(string $sql): int {}
    #[Native] public function prepare(string $sql, array $options): PdoStatement {}
    #[Native] public function quote(string $text, int $type): string {}
    #[Native] public function isInTransaction(): bool {}
    #[Native] public function getAttribute(int $attribute): array {}
    #[Native] public function setAttribute(int $attribute, mixed $value): bool {}
    #[Native] public function escapeIdentifier(string $name): string {}
    #[Native] public function getPid(): int {}
    #[Native] public function setNoticeCallback(?callable $callback): void {}

    /** The first column of the first row, as text. */
    #[Native] public function value(string $sql, string ...$parameters): ?string {}

    /** The channel, process and payload of the next notification, or nothing if none comes in time. */
    #[Native] private function awaitNotification(int $milliseconds): array {}

    #[Native] private function copyIn(string $sql, iterable $lines): void {}
    #[Native] private function copyOut(string $sql, callable $takeLine): void {}

    public function lastInsertId(?string $sequence): string
    {
        $id = $sequence === null ? $this->value('SELECT LASTVAL()') : $this->value('SELECT CURRVAL($1)', $sequence);
        return (string) $id;
    }

    public function getNotify(int $mode, int $milliseconds): array|false
    {
        $problem = match (true) {
            !in_array($mode, [\PDO::FETCH_DEFAULT, \PDO::FETCH_ASSOC, \PDO::FETCH_NUM, \PDO::FETCH_BOTH], true)
                => '#1 ($fetchMode) must be one of PDO::FETCH_BOTH, PDO::FETCH_ASSOC, or PDO::FETCH_NUM',
            $milliseconds < 0 => '#2 ($timeoutMilliseconds) must be greater than or equal to 0',
            default => null,
        };
        if ($problem !== null) {
            throw new \ValueError("Pdo\\Pgsql::getNotify(): Argument $problem");
        }
        $parts = $this->awaitNotification($milliseconds);
        if ($parts === []) {
            return false;
        }
        $named = array_combine(array_slice(['message', 'pid', 'payload'], 0, count($parts)), $parts);
        return match ($mode) {
            \PDO::FETCH_NUM => $parts,
            \PDO::FETCH_ASSOC => $named,
            default => $parts + $named,
        };
    }

    /** The table, the fields and the text for null are SQL, as they are in PHP. */
    private static function copy(string $table, string $way, string $separator, string $null, ?string $fields): string
    {
        $fields = $fields === null ? '' : "($fields)";
        $separator = $separator[0] ?? "\t";
        $null = $null === '' ? '\\\\N' : $null;
        return "COPY $table $fields $way WITH DELIMITER E'$separator' NULL AS E'$null'";
    }

    public function copyFromArray(string $table, iterable $rows, string $separator, string $null, ?string $fields): bool
    {
        $this->copyIn(self::copy($table, 'FROM STDIN', $separator, $null, $fields), $rows);
        return true;
    }

    public function copyFromFile(string $table, string $name, string $separator, string $null, ?string $fields): bool
    {
        $file = is_readable($name) || str_contains($name, '://') ? fopen($name, 'rb') : false;
        if ($file === false) {
            throw new Failure('HY000', 7, 'Unable to open the file');
        }
        return $this->copyFromArray($table, self::lines($file), $separator, $null, $fields);
    }

    /** @param resource $file */
    private static function lines(mixed $file): \Generator
    {
        while (($line = fgets($file)) !== false) {
            yield $line;
        }
    }

    public function copyToArray(string $table, string $separator, string $null, ?string $fields): array
    {
        $lines = new \ArrayObject();
        $this->copyOut(self::copy($table, 'TO STDOUT', $separator, $null, $fields), $lines->append(...));
        return $lines->getArrayCopy();
    }

    public function copyToFile(string $table, string $name, string $separator, string $null, ?string $fields): bool
    {
        $file = fopen($name, 'wb') ?: throw new Failure('HY000', 7, 'Unable to open the file for writing');
        $write = static fn(string $line): bool => fwrite($file, $line) === strlen($line)
            ?: throw new Failure('HY000', 7, 'Unable to write to file');
        $this->copyOut(self::copy($table, 'TO STDOUT', $separator, $null, $fields), $write);
        return true;
    }

    public function lobCreate(): string
    {
        return (string) $this->value('SELECT lo_create(0)');
    }

    public function lobOpen(string $oid, string $mode): mixed
    {
        return (string) (int) $oid === $oid ? LargeObject::open($this, $oid, $mode) : false;
    }

    public function lobUnlink(string $oid): bool
    {
        return (string) (int) $oid === $oid && $this->value('SELECT lo_unlink($1)', $oid) === '1';
    }
}
