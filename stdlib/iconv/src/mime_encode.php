<?php
// extension: iconv

#[Native]
function iconv_mime_encode(string $field_name, string $field_value, array $options = []): string|false {}
