--TEST--
A silenced variable is read even when its value is not used
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });
function read() { @$missing; $other; }
read();
--EXPECTF--
Undefined variable $missing
