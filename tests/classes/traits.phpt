--TEST--
Trait rules, and the static state of each class that uses a trait
--FILE--
<?php
trait Counts {
    public static $total = 0;
    const STEP = 2;
    static function next() { static $calls = 0; return ++$calls . '/' . self::$total += self::STEP; }
    function name() { return 'counts in ' . __CLASS__; }
}
trait Names { function name() { return 'names'; } abstract function id(int $base): int; }
class Base { function id(int $base): int { return $base; } }
class First extends Base { use Counts, Names { Counts::name insteadof Names; Names::name as protected other; next as again; } }
class Second extends First { use Counts; }
class Third extends First {}
echo implode(' ', [First::next(), First::again(), Second::next(), Third::next(), (new Second)->name(), (new Third)->name()]), "\n";
echo implode(' ', get_class_methods('First')), "\n";
class Clash { use Counts, Names; }
--EXPECTF--
1/2 1/4 1/2 2/6 counts in Second counts in First
again next name id

Fatal error: Trait method Names::name has not been applied as Clash::name, because of collision with Counts::name in %s on line 15
