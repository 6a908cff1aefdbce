<?php

#[Native]
function stream_context_create(?array $options = null, ?array $params = null) {}

#[Native]
function stream_context_get_default(?array $options = null) {}

#[Native]
function stream_context_set_default(array $options) {}

#[Native]
function stream_context_get_options($stream_or_context): array {}

#[Native]
function stream_context_set_option($context, array|string $wrapper_or_options, ?string $option_name = null, #[Optional] mixed $value): true {}

#[Native]
function stream_context_set_options($context, array $options): true {}

#[Native]
function stream_context_get_params($context): array {}

#[Native]
function stream_context_set_params($context, array $params): true {}
