<?php

declare(strict_types=1);

/**
 * The primes, without end.
 *
 * @return Generator<int, int>
 */
function primes(): Generator
{
    for ($candidate = 2;; $candidate++) {
        for ($divisor = 2; ($divisor * $divisor) <= $candidate; $divisor++) {
            if (($candidate % $divisor) === 0) {
                continue 2;
            }
        }
        yield $candidate;
    }
}

printf("Hello from Howdah, running PHP %d.%d.\n", PHP_MAJOR_VERSION, PHP_MINOR_VERSION);

foreach (primes() as $index => $prime) {
    if ($index === 9_999) {
        echo "The 10,000th prime is {$prime}.\n";
        break;
    }
}
