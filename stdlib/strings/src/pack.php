<?php

#[Native]
function pack(string $format, mixed ...$values): string {}

#[Native]
function unpack(string $format, string $string, int $offset = 0): array|false {}
