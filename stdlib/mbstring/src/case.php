<?php
// extension: mbstring

const MB_CASE_UPPER = 0;
const MB_CASE_LOWER = 1;
const MB_CASE_TITLE = 2;
const MB_CASE_FOLD = 3;
const MB_CASE_UPPER_SIMPLE = 4;
const MB_CASE_LOWER_SIMPLE = 5;
const MB_CASE_TITLE_SIMPLE = 6;
const MB_CASE_FOLD_SIMPLE = 7;

#[Native]
function mb_convert_case(string $string, int $mode, ?string $encoding = null): string {}

#[Native, Frameless]
function mb_strtoupper(string $string, ?string $encoding = null): string {}

#[Native, Frameless]
function mb_strtolower(string $string, ?string $encoding = null): string {}

#[Native]
function mb_ucfirst(string $string, ?string $encoding = null): string {}

#[Native]
function mb_lcfirst(string $string, ?string $encoding = null): string {}
