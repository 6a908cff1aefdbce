--TEST--
Hooks that reach for storage which is not there
--FILE--
<?php
require __DIR__ . '/attempt.inc';
class Base { private $hidden; public $plain; }
class Child extends Base {
    public $hidden { get => parent::$hidden::get(); }
    public $missing { get => parent::$missing::get(); }
    public $plain { get => parent::$plain::get(1); set { parent::$plain::set(); } }
    public $computed { get { $name = 'computed'; return $this->$name; } set { $name = 'computed'; $this->$name = 1; } }
}
$child = new Child;
attempt(fn() => $child->hidden, fn() => $child->missing, fn() => $child->plain, fn() => $child->plain = 1, fn() => $child->computed, fn() => $child->computed = 1);
--EXPECT--
Error: Cannot access private property Base::$hidden
Error: Undefined property Base::$missing
ArgumentCountError: Base::$plain::get() expects exactly 0 arguments, 1 given
ArgumentCountError: Base::$plain::set() expects exactly 1 argument, 0 given
Error: Must not read from virtual property Child::$computed
Error: Must not write to virtual property Child::$computed
