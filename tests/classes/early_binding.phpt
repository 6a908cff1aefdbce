--TEST--
Which classes exist before their declarations run
--FILE--
<?php
foreach (['Plain', 'Child', 'EarlyChild', 'Counted', 'Mixed_', 'Printable', 'Suit', 'Covariant'] as $name) {
    echo $name, ' ', json_encode(class_exists($name, false)), "\n";
}
class EarlyChild extends Plain {}
class Plain { function make(): Plain {} }
class Child extends Plain {}
class Counted implements Countable { function count(): int { return 0; } }
trait Mixin {}
class Mixed_ { use Mixin; }
class Printable { function __toString() { return ''; } }
enum Suit {}
class Late extends Plain implements Countable { function count() {} }
class Covariant extends Plain { function make(): Late {} }
--EXPECTF--
Plain true
Child true
EarlyChild false
Counted false
Mixed_ false
Printable false
Suit false
Covariant false

Deprecated: Return type of Late::count() should either be compatible with Countable::count(): int, or the #[\ReturnTypeWillChange] attribute should be used to temporarily suppress the notice in %s on line 13
