<?php

#[Native] function var_dump(mixed $value, mixed ...$values): void {}
#[Native] function debug_zval_dump(mixed $value, mixed ...$values): void {}
#[Native] function print_r(mixed $value, bool $return = false): string|true {}
#[Native] function var_export(mixed $value, bool $return = false): ?string {}
