<?php
// extension: session

#[Native] function session_name(?string $name = null): string|false {}
#[Native] function session_module_name(?string $module = null): string|false {}
#[Native] function session_save_path(?string $path = null): string|false {}
#[Native] function session_cache_limiter(?string $value = null): string|false {}
#[Native] function session_cache_expire(?int $value = null): int|false {}
#[Native] function session_get_cookie_params(): array {}
#[Native] function session_set_cookie_params(
    array|int $lifetime_or_options,
    ?string $path = null,
    ?string $domain = null,
    ?bool $secure = null,
    ?bool $httponly = null,
): bool {}
