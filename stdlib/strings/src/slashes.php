<?php

#[Native, Pure]
function addslashes(string $string): string {}

#[Native, Pure]
function stripslashes(string $string): string {}

#[Native, Pure]
function addcslashes(string $string, string $characters): string {}

#[Native, Pure]
function stripcslashes(string $string): string {}

#[Native, Pure]
function quotemeta(string $string): string {}
