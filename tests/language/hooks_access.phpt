--TEST--
Reading, writing and referring to hooked properties
--FILE--
<?php
require __DIR__ . '/attempt.inc';
class Bag {
    public array $items = [] { set => array_values($value); }
    public array $shared = [] { &get => $this->shared; }
    public int $twice { get => 2; }
    public $sink { set { echo "sink($value) "; } }
    public int $count = 0 { get { echo 'get '; return $this->count; } set(int|string $v) { echo 'set '; $this->count = (int) $v; } }
    public $name { get => __PROPERTY__ . ' ' . __METHOD__ . ' ' . __FUNCTION__; }
    public int $wrong { get => 'x'; }
    public int $unset { get => $this->unset; set => $value; }
    function __construct(public string $code = 'a' { set => strtoupper($value); }) {}
}
$bag = new Bag;
attempt(
    fn() => $bag->items[] = 1, fn() => $bag->items = [5 => 1], fn() => $bag->items, fn() => $bag->shared[] = 1, fn() => $bag->shared,
    fn() => $bag->twice = 1, fn() => $bag->twice++, fn() => $bag->sink, fn() => isset($bag->sink), fn() => $bag->sink = 1,
    fn() => $bag->count++, fn() => $bag->count .= '0', fn() => $bag->count ??= 4, fn() => $bag->count = [], fn() => empty($bag->count),
    function () use ($bag) { unset($bag->count); }, function () use ($bag) { $r = &$bag->count; }, function () use ($bag) { $r = 1; $bag->count = &$r; },
    function () use ($bag) { $r = []; $bag->shared = &$r; }, function () use ($bag) { foreach ($bag as &$value) {} },
    fn() => $bag->name, fn() => $bag->wrong, fn() => $bag->unset, fn() => isset($bag->unset), fn() => $bag->code,
    fn() => array_keys(get_class_vars('Bag')),
);
--EXPECTF--
Error: Indirect modification of Bag::$items is not allowed
array ( 5 => 1, )
array ( 0 => 1, )
1
array ( 0 => 1, )
Error: Property Bag::$twice is read-only
Error: Property Bag::$twice is read-only
Error: Property Bag::$sink is write-only
Error: Property Bag::$sink is write-only
sink(1) 1
get set 0
get set '10'
get 10
TypeError: Bag::$count::set(): Argument #1 ($v) must be of type string|int, array given, called in %s on line 18
get false
Error: Cannot unset hooked property Bag::$count
get Error: Indirect modification of Bag::$count is not allowed
get Error: Cannot assign by reference to overloaded object
Error: Cannot assign by reference to overloaded object
Error: Cannot create reference to property Bag::$items
'name Bag::$name::get $name::get'
TypeError: Bag::$wrong::get(): Return value must be of type int, string returned
Error: Typed property Bag::$unset must not be accessed before initialization
Error: Typed property Bag::$unset must not be accessed before initialization
'A'
array ( 0 => 'items', 1 => 'shared', 2 => 'count', 3 => 'unset', 4 => 'code', )
