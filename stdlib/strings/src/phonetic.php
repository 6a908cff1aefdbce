<?php

#[Native, Pure]
function soundex(string $string): string {}

#[Native, Pure]
function metaphone(string $string, int $max_phonemes = 0): string {}
