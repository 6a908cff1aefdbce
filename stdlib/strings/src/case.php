<?php

#[Native, Pure]
function strtolower(string $string): string {}

#[Native, Pure]
function strtoupper(string $string): string {}

#[Native, Pure]
function ucfirst(string $string): string {}

#[Native, Pure]
function lcfirst(string $string): string {}

#[Native, Pure]
function ucwords(string $string, string $separators = " \t\r\n\f\v"): string {}

#[Native, Pure]
function str_increment(string $string): string {}

#[Native, Pure]
function str_decrement(string $string): string {}
