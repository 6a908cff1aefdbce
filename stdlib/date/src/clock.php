<?php

#[Native]
function microtime(bool $as_float = false): string|float {}

#[Native]
function hrtime(bool $as_number = false): array|int|float|false {}

#[Native]
function gettimeofday(bool $as_float = false): array|float {}
