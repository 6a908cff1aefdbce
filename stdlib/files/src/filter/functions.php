<?php

const STREAM_FILTER_READ = 1;
const STREAM_FILTER_WRITE = 2;
const STREAM_FILTER_ALL = 3;

#[Native]
function stream_filter_append($stream, string $filter_name, int $mode = 0, #[Optional] mixed $params) {}

#[Native]
function stream_filter_prepend($stream, string $filter_name, int $mode = 0, #[Optional] mixed $params) {}

#[Native]
function stream_filter_remove($stream_filter): bool {}

#[Native]
function stream_get_filters(): array {}
