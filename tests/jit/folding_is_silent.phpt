--TEST--
Trying to fold a call reports nothing
--INI--
Jit.Mode=eager
--FILE--
<?php
$reports = 0;
set_error_handler(function () use (&$reports) { $reports++; });
class Named { static function name() { return get_class(); } }
for ($i = 0; $i < 2000; $i++) Named::name();
var_dump($reports);
--EXPECT--
int(2000)
