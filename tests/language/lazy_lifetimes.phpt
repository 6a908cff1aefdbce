--TEST--
Destructors, resets and cycles of lazy objects
--FILE--
<?php
class Handle { function __construct(public $name = '?') {} function __destruct() { echo "closing $this->name\n"; } }
$class = new ReflectionClass(Handle::class);
$class->newLazyGhost(fn($o) => $o->__construct('untouched'));
$class->newLazyGhost(fn($o) => $o->__construct('ghost'))->name;
$class->newLazyProxy(fn() => new Handle('real'))->name;
$handle = new Handle('first');
$class->resetAsLazyGhost($handle, fn($o) => $o->__construct('second'));
echo $handle->name, "\n";
$class->resetAsLazyProxy($handle, fn() => new Handle('third'), ReflectionClass::SKIP_DESTRUCTOR);
echo $handle->name, "\n";
$class->resetAsLazyGhost($handle, fn($o) => $o->__construct('fourth'));
$cycle = $class->newLazyGhost(function () use (&$cycle) {});
$weak = WeakReference::create($cycle);
unset($cycle);
gc_collect_cycles();
var_dump($weak->get());
--EXPECT--
closing ghost
closing real
closing first
second
third
closing third
NULL
