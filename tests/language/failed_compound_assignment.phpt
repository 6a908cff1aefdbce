--TEST--
A compound assignment that throws has still defined its variable
--FILE--
<?php
function attempt(array $list) {
    try { $compound += $list; } catch (TypeError) {}
    try { $plain = $plain + $list; } catch (TypeError) {}
    echo implode(' ', array_keys(get_defined_vars())), "\n";
}
attempt([]);
--EXPECTF--

Warning: Undefined variable $compound in %s on line 3

Warning: Undefined variable $plain in %s on line 4
list compound
