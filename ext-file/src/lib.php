<?php
// extension: example3

/**
 * Opens a file in one of fopen()'s modes.
 *
 * @return resource
 * @throws Exception if the file cannot be opened
 */
#[Native] function example3_fopen(string $filename, string $mode) {}

/** @param resource $fp */
#[Native] function example3_fclose($fp): void {}

/** Warns and returns null unless it is given an open file. */
#[Native] function example3_ftell($fp): ?int {}

/** @param resource $fp */
#[Native] function example3_fread($fp, int $length): string {}

/** @param resource $fp */
#[Native] function example3_fwrite($fp, string $data): int {}

/** @param resource $fp */
#[Native] function example3_fseek($fp, int $offset): bool {}
