<?php

namespace Probe;

use RuntimeException;

class Failure extends RuntimeException
{
}

#[Service('shape', 'point')] final class Point
{
    private int $x = 0;
}

#[Native] function map(callable $callback, iterable $items, int $limit = PHP_INT_MAX): array {}
#[Native] function apply(?callable $callback, array $arguments): mixed {}
/** Returns what the callback throws, if that is a Failure. */
#[Native] function attempt(callable $callback): ?\Throwable {}
#[Native] function fail(string $message, int $code): never {}
#[Native] function make_point(mixed $x): Point {}
/** Echoes an object's class and count, in upper case, and warns. */
#[Native] function announce(object $object): void {}
#[Native] function abort(string $message): never {}
/** Panics with a value in hand, in the body of a loop over it if it is iterable. */
#[Native] function panic(mixed $held): never {}
