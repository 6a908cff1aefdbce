<?php

namespace Probe;

const ANSWER = 42;
const SUPPLIED = UNKNOWN;

enum Suit: string
{
    case Hearts = 'h';

    #[Native] public function shout(): string {}
}

/** Says what reached Rust. */
#[Native] function describe(int $int, float $float = 1, ?string $string = null, #[Optional] bool $bool, mixed ...$rest): string {}
#[Native] function position(string $haystack, string $needle): int|false {}
#[Native(alias: 'position')] function locate(string $haystack, string $needle = 'b'): int|false {}
#[Native] function increment(int &$number, &$previous = null): void {}
#[Native] function named(#[CollectsNamed] mixed ...$arguments): ?array {}
#[Native] function flip(array $array): array {}
#[Native] function squares(int $count): array {}
/** Moves an element to the end. */
#[Native] function rotate(array $array, int|string $key): array {}
#[Native] function casts(mixed $value): array {}
#[Native] function comparisons(mixed $left, mixed $right): array {}
