--TEST--
Properties that are set or skipped ahead of initialisation
--FILE--
<?php
require __DIR__ . '/attempt.inc';
class Row { public int $id; public $name = 'n'; public static $count; public $upper { get => strtoupper($this->name); } public readonly int $fixed; }
$class = new ReflectionClass(Row::class);
$row = $class->newLazyGhost($initializer = function () { echo "init\n"; });
$id = $class->getProperty('id');
attempt(
    fn() => $class->getLazyInitializer($row) === $initializer,
    fn() => $id->setRawValueWithoutLazyInitialization($row, 'x'), fn() => $id->isLazy($row),
    fn() => $id->setRawValueWithoutLazyInitialization($row, '4'), fn() => [$id->isLazy($row), $row->id],
    fn() => $class->getProperty('name')->skipLazyInitialization($row), fn() => $row->upper,
    fn() => $class->getProperty('count')->skipLazyInitialization($row),
    fn() => $class->getProperty('upper')->setRawValueWithoutLazyInitialization($row, 1),
    fn() => $id->skipLazyInitialization(new stdClass),
    fn() => $row->fixed = 1,
    fn() => $class->isUninitializedLazyObject($row),
    fn() => $class->getProperty('fixed')->setRawValueWithoutLazyInitialization($row, 2),
    fn() => [$class->isUninitializedLazyObject($row), $class->getLazyInitializer($row)],
    fn() => $class->markLazyObjectAsInitialized($class->newLazyProxy(fn() => exit))->name,
    fn() => $class->getProperty('id')->isInitialized($class->newLazyGhost($initializer)),
    fn() => serialize($class->newLazyGhost($initializer, ReflectionClass::SKIP_INITIALIZATION_ON_SERIALIZE)),
);
--EXPECT--
true
TypeError: Cannot assign string to property Row::$id of type int
true
NULL
array ( 0 => false, 1 => 4, )
NULL
'N'
ReflectionException: Can not use skipLazyInitialization on static property Row::$count
ReflectionException: Can not use setRawValueWithoutLazyInitialization on virtual property Row::$upper
TypeError: ReflectionProperty::skipLazyInitialization(): Argument #1 ($object) must be of type Row, stdClass given
Error: Cannot modify protected(set) readonly property Row::$fixed from global scope
true
NULL
array ( 0 => false, 1 => NULL, )
'n'
init
false
'O:3:"Row":0:{}'
