<?php
// extension: pdo_mysql

namespace Howdah\Mysql;

#[Native(instance: 'Database'), Service('pdo_driver', 'mysql'), NotSerializable]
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
        return self::BACKSLASH_ESCAPES | self::HASH_COMMENTS | self::BACKTICK_QUOTES;
    }

    #[Native] public function execute(string $sql): int {}
    #[Native] public function prepare(string $sql, array $options): PdoStatement {}
    #[Native] public function quote(string $text, int $type): string {}
    #[Native] public function isInTransaction(): bool {}
    #[Native] public function lastInsertId(?string $sequence): string {}
    #[Native] public function getAttribute(int $attribute): array {}
    #[Native] public function setAttribute(int $attribute, mixed $value): bool {}
    #[Native] public function getWarningCount(): int {}
}
