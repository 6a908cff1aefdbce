<?php

#[Native, Pure]
function strip_tags(string $string, array|string|null $allowed_tags = null): string {}
