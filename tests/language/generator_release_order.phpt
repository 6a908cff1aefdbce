--TEST--
A dropped generator lets go of what it delegates to, then its variables, then its element
--FILE--
<?php
class Noisy {
    public function __construct(private string $name) {}
    public function __destruct() { echo "destroyed $this->name\n"; }
}
function inner($own) { yield 1; }
function outer($own, $make) { yield from $make(); }
foreach ([fn() => [1, new Noisy('element')], fn() => inner(new Noisy('inner'))] as $make) {
    $generator = outer(new Noisy('outer'), $make);
    $generator->current();
    $generator = null;
}

function shared($owner, $own) { yield $owner->part; }
$owner = new stdClass;
$owner->part = new Noisy('yielded');
$generator = shared($owner, new Noisy('variable'));
$generator->current();
$generator = $owner = null;
--EXPECT--
destroyed element
destroyed outer
destroyed inner
destroyed outer
destroyed variable
destroyed yielded
