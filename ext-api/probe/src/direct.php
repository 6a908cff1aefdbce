<?php

namespace Probe;

/** Takes more words than there are registers for. */
#[Native] function join(int $int, float $float, bool $bool, string $string, ?array $array = null, int $last = 9): string {}
/** Returns the value, after a warning if it is asked for one. */
#[Native] function relay(mixed $value, bool $warns): mixed {}
/** Is not as pure as it says: it counts its runs, so that a test can see it folded. */
#[Native, Pure] function halve(int $even): int {}
#[Native] function halvings(): int {}

/** Its optimizer does what the first argument says. */
function steer(mixed ...$arguments): string
{
    return 'not optimized';
}
