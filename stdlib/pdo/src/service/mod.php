<?php
// extension: PDO

namespace Howdah\Pdo;

/**
 * What an extension's driver implements, in a class that is marked `#[Service('pdo_driver', 'name')]`.
 *
 * The extension also declares `Pdo\Name`, the subclass of `PDO` that `PDO::connect` makes. Any method may throw a
 * `Failure`, which PDO records and reports as the script has asked.
 */
interface Connection
{
    /** A backslash escapes within any quotes but backticks. Without this it does so only in `E'...'`. */
    public const int BACKSLASH_ESCAPES = 1;
    /** `#` starts a comment, and `--` does so only before a space. */
    public const int HASH_COMMENTS = 2;
    public const int BACKTICK_QUOTES = 4;
    public const int DOLLAR_QUOTES = 8;
    /** Placeholders are `$1` and so on, and `??` stands for the operator `?`. Without this they are `?`. */
    public const int NUMBERED_PLACEHOLDERS = 16;
    /** A boolean is written `'t'` or `'f'`, and not `1` or `0`. */
    public const int LETTER_BOOLEANS = 32;

    /**
     * @param string $source The DSN after its colon.
     * @param ?string $pool Set if the connection is to outlive this object, and serve a later one of the same pool.
     */
    public function __construct(string $source, ?string $user, ?string $password, array $options, ?string $pool);

    /** Those of the constants above that describe the database's SQL. */
    public function dialect(): int;

    /** Runs SQL, and tells how many rows changed. */
    public function execute(string $sql): int;

    /** The SQL has the dialect's placeholders. The driver ignores it if it leaves PDO to emulate the statement. */
    public function prepare(string $sql, array $options): Statement;

    public function quote(string $text, int $type): string;

    public function isInTransaction(): bool;

    public function lastInsertId(?string $sequence): string;

    /** A list of the attribute's one value, or an empty one if the driver lacks it. */
    public function getAttribute(int $attribute): array;

    /** False for an attribute that the driver lacks. */
    public function setAttribute(int $attribute, mixed $value): bool;
}

/** A driver's statement, and the cursor over its rows. */
interface Statement
{
    /** Whether PDO is to write the values into the SQL. */
    public function isEmulated(): bool;

    /** Runs an emulated statement. Like the next two, it tells how many rows changed. */
    public function executeText(string $sql): int;

    /** Runs with a value and a `PDO::PARAM_*` type for each placeholder that has been bound. */
    public function execute(array $values, array $types): int;

    /** Null if there is no further result. */
    public function nextRowset(): ?int;

    public function columnNames(): array;

    /**
     * The columns of the next rows, as many as suit the driver, in one flat list. It is empty after the last.
     * A statement that heeds the `PDO::FETCH_ORI_*` orientation gives one row at a time.
     */
    public function fetch(int $orientation, int $offset): array;

    /** What a variable that is bound to a column as `PDO::PARAM_LOB` gets for a value that is no string. */
    public function largeObject(int $column, mixed $value): mixed;

    public function closeCursor(): void;

    /** The driver's part of `getColumnMeta`, with `len` and `precision`. */
    public function describe(int $column): array;

    /** As a connection's. */
    public function getAttribute(int $attribute): array;
}

/** An error in a database, or without a number, in the use of its driver. */
final class Failure extends \Exception
{
    public function __construct(
        public string $state,
        public ?int $number,
        public string $text,
    ) {}
}

/** Calls a method of the `Connection` under a `PDO`. After a `Failure` that is not thrown on, it gives false. */
#[Native]
function call(\PDO $pdo, string $method, mixed ...$arguments): mixed {}
