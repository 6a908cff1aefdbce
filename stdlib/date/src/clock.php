<?php

#[Native, Frameless]
function microtime(bool $as_float = false): string|float {}

#[Native, Frameless]
function hrtime(bool $as_number = false): array|int|float|false {}

#[Native]
function gettimeofday(bool $as_float = false): array|float {}
