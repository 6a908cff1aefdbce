<?php

#[Native, Pure]
function wordwrap(string $string, int $width = 75, string $break = "\n", bool $cut_long_words = false): string {}

#[Native, Pure]
function chunk_split(string $string, int $length = 76, string $separator = "\r\n"): string {}

#[Native, Pure]
function nl2br(string $string, bool $use_xhtml = true): string {}
