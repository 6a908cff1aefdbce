--TEST--
A failed initializer leaves no typed property with a value of another type
--SKIPIF--
<?php if (!function_exists('Howdah\services')) echo 'skip PHP keeps the value of the wrong type';
--FILE--
<?php
class Wanted {}
class Holder { public Wanted $typed; public $other; }
$class = new ReflectionClass(Holder::class);
foreach ([new stdClass, new Wanted] as $replacement) {
    $holder = $class->newLazyGhost(function ($holder) use ($replacement) {
        unset($holder->typed);
        $GLOBALS['shared'] = $replacement;
        throw new Exception;
    });
    $class->getProperty('typed')->setRawValueWithoutLazyInitialization($holder, new Wanted);
    $shared = &$holder->typed;
    try { $holder->other; } catch (Exception) {}
    $class->markLazyObjectAsInitialized($holder);
    try { $shared = new stdClass; } catch (TypeError) { echo "refused\n"; }
    echo get_debug_type($holder->typed ?? null), "\n";
}
--EXPECT--
null
refused
Wanted
