<?php
// extension: mbstring

#[Native]
function mb_encode_numericentity(string $string, array $map, ?string $encoding = null, bool $hex = false): string {}

#[Native]
function mb_decode_numericentity(string $string, array $map, ?string $encoding = null): string {}
