--TEST--
One destructor in a collected cycle may release another's object
--FILE--
<?php
class Node {
    public $next;
    function __construct(public string $name) {}
    function __destruct() { echo "$this->name\n"; $this->next = null; }
}
[$a, $b, $c] = [new Node('a'), new Node('b'), new Node('c')];
[$a->next, $b->next, $c->next] = [$b, $c, $a];
unset($a, $b, $c);
var_dump(gc_collect_cycles());

class Base { #[Deprecated] const OLD = 1; }
class Derived extends Base {}
echo Derived::OLD, "\n";
--EXPECTF--
a
b
c
int(1)

Deprecated: Constant Base::OLD is deprecated in %s on line 14
1
