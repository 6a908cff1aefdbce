<?php
// extension: mbstring

#[Native]
function mb_convert_kana(string $string, string $mode = "KV", ?string $encoding = null): string {}
