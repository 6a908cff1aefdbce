--TEST--
disable_functions and allow_url_include
--INI--
disable_functions=exec,system,strlen
--FILE--
<?php
set_error_handler(function ($level, $message) { if (error_reporting() & $level) echo explode(' (include_path', $message)[0], "\n"; });
var_dump(function_exists('exec'), is_callable('strlen'), include 'data:,code', @include 'php://filter/string.rot13/resource=data:,code');
foreach ([fn() => system('true'), fn() => strlen('folded'), fn() => array_map('exec', ['true'])] as $call) {
    try { $call(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
include(): data:// wrapper is disabled in the server configuration by allow_url_include=0
include(data:,code): Failed to open stream: no suitable wrapper could be found
include(): Failed opening 'data:,code' for inclusion
bool(false)
bool(false)
bool(false)
bool(false)
Call to undefined function system()
Call to undefined function strlen()
array_map(): Argument #1 ($callback) must be a valid callback or null, function "exec" not found or invalid function name
