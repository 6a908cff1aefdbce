<?php

#[Native, Pure]
function levenshtein(
    string $string1,
    string $string2,
    int $insertion_cost = 1,
    int $replacement_cost = 1,
    int $deletion_cost = 1,
): int {}

#[Native]
function similar_text(string $string1, string $string2, &$percent = null): int {}
