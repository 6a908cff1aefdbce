--TEST--
An uncaught exception is shown with its chain, before shutdown functions and destructors
--FILE--
<?php
$object = new class { function __destruct() { echo "destructed\n"; } };
register_shutdown_function(fn () => print(error_get_last()['type']));
function fail(int $code, string $text, #[SensitiveParameter] $secret, array $list, float $number) {
    throw new LogicException('outer', $code, new Error('inner'));
}
array_map(fn () => fail(3, "a long line\nof text, cut short", 'hush', [], 1), []);
fail(3, "a long line\nof text, cut short", 'hush', [], 1);
--EXPECTF--
Fatal error: Uncaught Error: inner in %s:5
Stack trace:
#0 %s(8): fail(3, 'a long line\nof ...', Object(SensitiveParameterValue), Array, 1.0)
#1 {main}

Next LogicException: outer in %s:5
Stack trace:
#0 %s(8): fail(3, 'a long line\nof ...', Object(SensitiveParameterValue), Array, 1.0)
#1 {main}
  thrown in %s on line 5
1destructed
