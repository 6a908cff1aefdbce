<?php

#[Native] function is_uploaded_file(string $filename): bool {}
#[Native] function move_uploaded_file(string $from, string $to): bool {}
#[Native] function request_parse_body(?array $options = null): array {}
