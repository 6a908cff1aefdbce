<?php

namespace Probe;

/** Holds a value. It cannot be cloned. */
#[Native(instance: 'Cell')]
class Cell
{
    #[Native] public function put(mixed $value): static {}
    #[Native] public function takeFrom(object $other): bool {}
}

/** A resource that adds a line to a file when it is released. One whose line is "panic" then panics. */
#[Native] function token(string $log, string $line) {}
#[Native] function close($token): void {}
/** Whether the token is open after the callback, which may close it while it is in use. */
#[Native] function use_token($token, callable $callback): bool {}

/** How often it has been called in this request, and on this machine. */
#[Native] function count_calls(): array {}
/** Keeps its arguments for longer than a request. */
#[Native] function hoard(array $array, callable $callback): void {}
#[Native] function hoarded_array(): array {}
#[Native] function call_hoarded(): mixed {}
