<?php

#[Native, Pure]
function trim(string $string, string $characters = " \n\r\t\v\x00"): string {}

#[Native, Pure]
function rtrim(string $string, string $characters = " \n\r\t\v\x00"): string {}

#[Native(alias: 'rtrim'), Pure]
function chop(string $string, string $characters = " \n\r\t\v\x00"): string {}

#[Native, Pure]
function ltrim(string $string, string $characters = " \n\r\t\v\x00"): string {}
