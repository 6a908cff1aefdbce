--TEST--
A namespace defines a constant after hot code has used the global one
--FILE--
<?php
namespace Inner;

define('ITEMS', range(1, 3));
function first() { return ITEMS; }
function size($unused) { return \is_array(ITEMS) ? \count(ITEMS) : 3; }
first();
array_map(size(...), range(1, 3000));
define('Inner\ITEMS', 8);
echo implode(array_map(size(...), [1])), "\n";
--EXPECT--
3
