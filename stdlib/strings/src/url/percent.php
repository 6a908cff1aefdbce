<?php

#[Native, Pure]
function urlencode(string $string): string {}

#[Native, Pure]
function rawurlencode(string $string): string {}

#[Native, Pure]
function urldecode(string $string): string {}

#[Native, Pure]
function rawurldecode(string $string): string {}
