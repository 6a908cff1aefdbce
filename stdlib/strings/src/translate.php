<?php

#[Native, Pure]
function strtr(string $string, array|string $from, ?string $to = null): string {}
