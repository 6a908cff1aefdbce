<?php

#[Native] function calls_fdiv(float $dividend, float $divisor): float {}

#[Native] function calls_last_byte(string $text): int {}

#[Native] function calls_count(array $values): int {}

/** @return resource */
#[Native] function calls_open() {}

/** @param resource $cursor */
#[Native] function calls_tell($cursor): int {}

#[Native(instance: 'Cursor')]
final class CallsCursor
{
    #[Native] public function tell(): int {}
}
