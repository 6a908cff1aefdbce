<?php

#[Native]
function trim(string $string, string $characters = " \n\r\t\v\x00"): string {}

#[Native]
function rtrim(string $string, string $characters = " \n\r\t\v\x00"): string {}

#[Native(alias: 'rtrim')]
function chop(string $string, string $characters = " \n\r\t\v\x00"): string {}

#[Native]
function ltrim(string $string, string $characters = " \n\r\t\v\x00"): string {}
