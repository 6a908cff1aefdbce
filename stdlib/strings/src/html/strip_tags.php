<?php

#[Native]
function strip_tags(string $string, array|string|null $allowed_tags = null): string {}
