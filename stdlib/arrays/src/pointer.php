<?php

#[Native, Pure] function current(array|object $array): mixed {}
#[Native(alias: 'current'), Pure] function pos(array|object $array): mixed {}
#[Native, Pure] function key(array|object $array): int|string|null {}
#[Native, Frameless] function next(array|object &$array): mixed {}
#[Native, Frameless] function prev(array|object &$array): mixed {}
#[Native, Frameless] function reset(array|object &$array): mixed {}
#[Native, Frameless] function end(array|object &$array): mixed {}
