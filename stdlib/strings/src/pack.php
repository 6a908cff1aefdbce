<?php

#[Native, Pure]
function pack(string $format, mixed ...$values): string {}

#[Native, Pure]
function unpack(string $format, string $string, int $offset = 0): array|false {}
