--TEST--
Hooks and magic methods run before a lazy object is initialised
--FILE--
<?php
require __DIR__ . '/attempt.inc';
#[AllowDynamicProperties]
class Account {
    public $plain = 1;
    public int $cents = 100 { get { echo 'get '; return $this->cents; } set { echo 'set '; $this->cents = $value * 2; } }
    public $constant { get => 42; }
    function __get($name) { echo '__get '; return $name === 'inner' ? $this->inner ?? 'none' : $name; }
    function __set($name, $value) { echo '__set '; $this->$name = $value; }
}
$class = new ReflectionClass(Account::class);
foreach ([fn() => $class->newLazyGhost(function () { echo 'init '; }), fn() => $class->newLazyProxy(function () { echo 'make '; return new Account; })] as $make) {
    attempt(
        fn() => $make()->constant, fn() => $make()->cents, fn() => $make()->cents = 2, fn() => $make()->other, fn() => $make()->inner,
        fn() => $make()->other = 1, fn() => json_encode($make()), fn() => $class->getProperty('cents')->getRawValue($make()),
    );
}
--EXPECT--
42
get init 100
set init 2
__get 'other'
__get init 'none'
__set init 1
init get '{"plain":1,"cents":100,"constant":42}'
init 100
42
get make 100
set make 2
__get 'other'
__get make 'none'
make __set 1
make get '{"plain":1,"cents":100,"constant":42}'
make 100
