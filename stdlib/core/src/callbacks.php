<?php

#[Native] function is_callable(mixed $value, bool $syntax_only = false, &$callable_name = null): bool {}
#[Native] function call_user_func(callable $callback, #[CollectsNamed] mixed ...$args): mixed {}
#[Native] function call_user_func_array(callable $callback, array $args): mixed {}
#[Native] function forward_static_call(callable $callback, mixed ...$args): mixed {}
#[Native] function forward_static_call_array(callable $callback, array $args): mixed {}

// extension: Core
#[Native] function function_exists(string $function): bool {}
#[Native] function get_defined_functions(bool $exclude_disabled = true): array {}
