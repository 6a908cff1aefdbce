--TEST--
Lazy objects that are reset, released or left half made
--FILE--
<?php
require __DIR__ . '/attempt.inc';
#[AllowDynamicProperties] class Point { public $x = 1; public $y = 2; }
$class = new ReflectionClass(Point::class);
attempt(
    function () use ($class) { $point = new Point; foreach ($point as $_) $class->resetAsLazyGhost($point, fn() => null); },
    function () use ($class) { $point = $class->newLazyGhost(function () use (&$point) { $point = null; }); $point->x = 1; },
    function () use ($class) {
        $point = $class->newLazyProxy(function ($proxy) { $proxy->x = 3; $proxy->z = 4; throw new Exception; });
        try { $point->y; } catch (Exception) { return (array) $point; }
    },
);
--EXPECT--
Error: Can not reset an object during property iteration
Error: Lazy object was released during initialization
array ( 'x' => 3, 'z' => 4, )
