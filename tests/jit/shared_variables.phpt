--TEST--
Compiled code sees what references, globals and types do behind its back
--FILE--
<?php
class Typed { public int $count = 0; public array $stack = []; public readonly int $once; function init() { $this->once = 1; } }
class Lazy { public int $value; function __construct(bool $drop) { if ($drop) unset($this->value); } function __set($name, $value) { echo "set $name\n"; } function fill() { $this->value = 1; } }
class Base { public $size = 1; function size() { return $this->size; } }
class Hooked extends Base { public $size { get => 40; } }
function meddle($i) { if ($i === 2500) { global $total; $total += 0.5; } }
function add(&$target, $amount) { $target += $amount; }
$typed = new Typed;
$alias = &$typed->count;
for ($i = $total = $sizes = 0; $i < 3000; $i++) {
    $total += 1;
    meddle($i);
    array_push($typed->stack, $i);
    $typed->stack[] = array_pop($typed->stack);
    $sizes += ($i < 2990 ? new Base : new Hooked)->size();
    new Lazy($i === 2995)->fill();
    try {
        add($typed->count, $i === 2996 ? PHP_INT_MAX : 1);
        $alias = $i === 2997 ? 'text' : $alias;
        $fresh = $i === 2998 ? $fresh : new Typed;
        $fresh->init();
    } catch (Error $e) {
        echo $e->getMessage(), "\n";
    }
}
var_dump($total, $sizes, $typed->count, count($typed->stack));
--EXPECT--
set value
Cannot assign float to reference held by property Typed::$count of type int
Cannot assign string to reference held by property Typed::$count of type int
Cannot modify readonly property Typed::$once
float(3000.5)
int(3390)
int(2999)
int(3000)
