--TEST--
A function's variables go one by one, each after the destructors of those before it
--FILE--
<?php
class Noisy {
    function __construct(public $name, public $watched = null) {}
    function __destruct() { echo $this->name, $this->watched?->get() ? '+' : '', ' '; }
}
function few() {
    $list = [new Noisy('first'), new Noisy('shared')];
    $middle = new Noisy('middle');
    $last = $list[1];
}
function many() {
    $list = [new Noisy('first'), [new Noisy('shared')]];
    [$a, $b, $c, $middle] = [[$list[1][0]->name], new stdClass, new stdClass, new Noisy('middle')];
    $last = $list[1][0];
    $list[0]->watched = WeakReference::create($c);
}
for ($round = 0; $round < 3000; $round++) {
    ob_start();
    few();
    many();
    $seen[ob_get_clean()] = true;
}
print_r($seen);
--EXPECT--
Array
(
    [first middle shared first+ middle shared ] => 1
)
