--TEST--
Closures are bound to objects and scopes, each copy with its own statics
--FILE--
<?php
class Box { private $content = 'inside'; }
$peek = function () {
    static $calls = 0;
    return $this->content . ++$calls;
};
$bound = $peek->bindTo(new Box, Box::class);
echo $bound(), $bound(), Closure::bind($bound, new Box)(), $bound(), "\n";
echo (fn ($end) => $this->content . $end)->call(new Box, end: "!\n");
var_dump($bound->bindTo(null), strlen(...) == Closure::fromCallable('strlen'));
--EXPECTF--
inside1inside2inside3inside3
inside!

Warning: Cannot unbind $this of closure using $this, this will be an error in PHP 9 in %s on line 10
NULL
bool(true)
