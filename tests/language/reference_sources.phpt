--TEST--
What cannot give a reference
--FILE--
<?php
require __DIR__ . '/attempt.inc';
function change($first = 0, &$second = 0) {}
function fresh() { return [1]; }
class Typed { public string $text = ''; }
attempt(
    function () { [&$item] = fresh(); return $item; },
    fn() => change(second: 2),
    fn() => change(...)(0, [1, 2][0]),
    fn() => change(...)([1, 2][1]),
    function () { $typed = new Typed; $text = &$typed->text; try { throw new Exception; } catch (Exception $text) {} },
);
--EXPECTF--
Notice: Attempting to set reference to non referenceable value in %s on line 7
1
Error: change(): Argument #2 ($second) could not be passed by reference
Error: Cannot use temporary expression in write context
NULL
TypeError: Cannot assign Exception to reference held by property Typed::$text of type string
