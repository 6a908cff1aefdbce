<?php

#[Native] function current(array|object $array): mixed {}
#[Native(alias: 'current')] function pos(array|object $array): mixed {}
#[Native] function key(array|object $array): int|string|null {}
#[Native] function next(array|object &$array): mixed {}
#[Native] function prev(array|object &$array): mixed {}
#[Native] function reset(array|object &$array): mixed {}
#[Native] function end(array|object &$array): mixed {}
