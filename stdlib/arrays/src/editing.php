<?php

#[Native, Frameless] function array_push(array &$array, mixed ...$values): int {}
#[Native, Frameless] function array_pop(array &$array): mixed {}
#[Native, Frameless] function array_shift(array &$array): mixed {}
#[Native, Frameless] function array_unshift(array &$array, mixed ...$values): int {}
#[Native, Frameless] function array_splice(array &$array, int $offset, ?int $length = null, mixed $replacement = []): array {}
