--TEST--
References to $this and to assignments, and objects in constant expressions
--FILE--
<?php
function change(&$value) { $value = 'changed'; }
class Holder {
    function alias() { $self = &$this; $self = 1; return $this; }
}
enum Suit { case Hearts; }

echo new Holder()->alias()::class, "\n";
$source = 1;
change($alias = &$source);
echo "$source $alias\n";
$list = [1];
change([&$first] = $list);
echo "$list $first\n";

const NAME = Suit::Hearts->name;
const OBJECT = new ArrayObject([1]);
echo NAME, "\n";
foreach ([fn($a = OBJECT[0]) => $a, fn($a = OBJECT->size) => $a] as $default) {
    try { $default(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
Holder
changed changed
changed 1
Hearts
Cannot use [] on objects in constant expression
Fetching properties on non-enums in constant expressions is not allowed
