<?php
// extension: mbstring

#[Native]
function mb_language(?string $language = null): string|bool {}

#[Native]
function mb_internal_encoding(?string $encoding = null): string|bool {}

#[Native]
function mb_detect_order(array|string|null $encoding = null): array|bool {}

#[Native]
function mb_substitute_character(string|int|null $substitute_character = null): string|int|bool {}

#[Native]
function mb_get_info(string $type = "all"): array|string|int|false|null {}

#[Native]
function mb_list_encodings(): array {}

#[Native]
function mb_encoding_aliases(string $encoding): array {}

#[Native]
function mb_preferred_mime_name(string $encoding): string|false {}
