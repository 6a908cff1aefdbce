--TEST--
Closures and callables in constant expressions
--FILE--
<?php
require __DIR__ . '/attempt.inc';
#[Attribute] class Check { function __construct(public $test) {} }
const TRIM = trim(...), NEXT = static function (int $n) { return $n + 1; }, CAST = (int) '12.5', LIST_ = (array) 'a';
class Rules { const ALL = [self::secret(...), static function () { return self::class; }]; public $filter = static function () { static $n = 0; return ++$n; };
    #[Check(static function () { return self::secret(); })] function checked($by = strrev(...)) { return $by('ab'); } private static function secret() { return 's'; } }
attempt(
    fn() => (TRIM)(' a '), fn() => (NEXT)(1), fn() => [CAST, LIST_], fn() => Rules::ALL[0]() . Rules::ALL[1](), fn() => [(new Rules)->filter->__invoke(), (new Rules)->filter->__invoke()],
    fn() => new Rules()->checked(), fn() => (new ReflectionMethod('Rules', 'checked')->getAttributes()[0]->newInstance()->test)(),
    fn($f = Rules::secret(...)) => 1, fn($f = missing(...)) => 1, fn($f = Rules::missing(...)) => 1, fn($f = Rules::checked(...)) => 1,
    fn() => (string) new ReflectionMethod('Rules', 'checked')->getParameters()[0],
    fn() => (function ($n) { return $n ? $n * Closure::getCurrent()($n - 1) : 1; })(5), fn() => Closure::getCurrent() instanceof Closure,
);
try { Closure::getCurrent(); } catch (Error $error) { echo $error->getMessage(); }
--EXPECT--
'a'
2
array ( 0 => 12, 1 => array ( 0 => 'a', ), )
'sRules'
array ( 0 => 1, 1 => 2, )
'ba'
's'
Error: Call to private method Rules::secret() from global scope
Error: Call to undefined function missing()
Error: Call to undefined method Rules::missing()
Error: Non-static method Rules::checked() cannot be called statically
'Parameter #0 [ <optional> $by = strrev(...) ]'
120
true
Current function is not a closure
