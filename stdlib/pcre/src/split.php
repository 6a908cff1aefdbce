<?php
// extension: pcre

const PREG_SPLIT_NO_EMPTY = 1;
const PREG_SPLIT_DELIM_CAPTURE = 2;
const PREG_SPLIT_OFFSET_CAPTURE = 4;

#[Native, Frameless]
function preg_split(string $pattern, string $subject, int $limit = -1, int $flags = 0): array|false {}
