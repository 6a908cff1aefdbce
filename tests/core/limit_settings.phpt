--TEST--
Settings that others bound
--INI--
max_memory_limit=64M
memory_limit=32M
disable_functions=exit
--FILE--
<?php
var_dump(ini_set('memory_limit', '128M'), ini_get('memory_limit'), ini_set('fiber.stack_size', '-1'), function_exists('exit'));
--EXPECTF--
Warning: Cannot disable function exit() in Unknown on line 0

Warning: Failed to set memory_limit to 134217728 bytes. Setting to max_memory_limit instead (currently: 67108864 bytes) in %s on line 2

Warning: fiber.stack_size must be a positive number in %s on line 2
string(3) "32M"
string(3) "64M"
bool(false)
bool(true)
