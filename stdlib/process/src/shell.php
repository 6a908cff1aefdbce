<?php

#[Native]
function exec(string $command, &$output = null, &$result_code = null): string|false {}

#[Native]
function system(string $command, &$result_code = null): string|false {}

#[Native]
function passthru(string $command, &$result_code = null): ?false {}

#[Native]
function shell_exec(string $command): string|false|null {}

#[Native]
function popen(string $command, string $mode) {}

#[Native]
function escapeshellarg(string $arg): string {}

#[Native]
function escapeshellcmd(string $command): string {}
