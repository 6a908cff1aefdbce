<?php
// extension: pdo_pgsql

namespace Pdo;

#[NotSerializable]
class Pgsql extends \PDO
{
    public const int ATTR_DISABLE_PREPARES = 1000;
    public const int ATTR_RESULT_MEMORY_SIZE = 1001;

    #[\Deprecated(since: '8.5', message: 'as it has no effect')]
    public const int TRANSACTION_IDLE = 0;

    #[\Deprecated(since: '8.5', message: 'as it has no effect')]
    public const int TRANSACTION_ACTIVE = 1;

    #[\Deprecated(since: '8.5', message: 'as it has no effect')]
    public const int TRANSACTION_INTRANS = 2;

    #[\Deprecated(since: '8.5', message: 'as it has no effect')]
    public const int TRANSACTION_INERROR = 3;

    #[\Deprecated(since: '8.5', message: 'as it has no effect')]
    public const int TRANSACTION_UNKNOWN = 4;

    public function escapeIdentifier(string $input): string
    {
        return \Howdah\Pdo\call($this, 'escapeIdentifier', $input);
    }

    public function copyFromArray(
        string $tableName,
        iterable $rows,
        string $separator = "\t",
        string $nullAs = '\\\\N',
        ?string $fields = null,
    ): bool {
        return \Howdah\Pdo\call($this, 'copyFromArray', $tableName, $rows, $separator, $nullAs, $fields);
    }

    public function copyFromFile(
        string $tableName,
        string $filename,
        string $separator = "\t",
        string $nullAs = '\\\\N',
        ?string $fields = null,
    ): bool {
        return \Howdah\Pdo\call($this, 'copyFromFile', $tableName, $filename, $separator, $nullAs, $fields);
    }

    public function copyToArray(
        string $tableName,
        string $separator = "\t",
        string $nullAs = '\\\\N',
        ?string $fields = null,
    ): array|false {
        return \Howdah\Pdo\call($this, 'copyToArray', $tableName, $separator, $nullAs, $fields);
    }

    public function copyToFile(
        string $tableName,
        string $filename,
        string $separator = "\t",
        string $nullAs = '\\\\N',
        ?string $fields = null,
    ): bool {
        return \Howdah\Pdo\call($this, 'copyToFile', $tableName, $filename, $separator, $nullAs, $fields);
    }

    public function lobCreate(): string|false
    {
        return \Howdah\Pdo\call($this, 'lobCreate');
    }

    public function lobOpen(string $oid, string $mode = 'rb'): mixed
    {
        return \Howdah\Pdo\call($this, 'lobOpen', $oid, $mode);
    }

    public function lobUnlink(string $oid): bool
    {
        return \Howdah\Pdo\call($this, 'lobUnlink', $oid);
    }

    public function getNotify(int $fetchMode = \PDO::FETCH_DEFAULT, int $timeoutMilliseconds = 0): array|false
    {
        return \Howdah\Pdo\call($this, 'getNotify', $fetchMode, $timeoutMilliseconds);
    }

    public function getPid(): int
    {
        return \Howdah\Pdo\call($this, 'getPid');
    }

    public function setNoticeCallback(?callable $callback): void
    {
        \Howdah\Pdo\call($this, 'setNoticeCallback', $callback);
    }
}
