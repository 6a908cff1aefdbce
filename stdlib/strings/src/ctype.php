<?php
// extension: ctype

#[Native]
function ctype_alnum(mixed $text): bool {}

#[Native]
function ctype_alpha(mixed $text): bool {}

#[Native]
function ctype_cntrl(mixed $text): bool {}

#[Native]
function ctype_digit(mixed $text): bool {}

#[Native]
function ctype_lower(mixed $text): bool {}

#[Native]
function ctype_graph(mixed $text): bool {}

#[Native]
function ctype_print(mixed $text): bool {}

#[Native]
function ctype_punct(mixed $text): bool {}

#[Native]
function ctype_space(mixed $text): bool {}

#[Native]
function ctype_upper(mixed $text): bool {}

#[Native]
function ctype_xdigit(mixed $text): bool {}
