<?php

/** Prints each call and statement as it runs. */
#[Service('observer', 'trace')]
final class Trace
{
    #[Native] public static function enter(string $function): void {}
    #[Native] public static function leave(string $function): void {}
    #[Native] public static function line(string $file, int $line): void {}
}
