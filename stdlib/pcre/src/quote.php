<?php
// extension: pcre

#[Native, Pure]
function preg_quote(string $str, ?string $delimiter = null): string {}
