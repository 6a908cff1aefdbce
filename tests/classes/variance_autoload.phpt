--TEST--
Variance checks load the classes that they need, in a cycle too
--FILE--
<?php
spl_autoload_register(function ($name) {
    echo "loading $name\n";
    if ($name === 'Shop') {
        class Shop { function sell(): Item {} }
    } elseif ($name === 'Bakery') {
        class Bakery extends Shop { function sell(): Bread {} }
    } elseif ($name === 'Item') {
        class Item { function origin(): Shop {} }
    } elseif ($name === 'Bread') {
        class Bread extends Item { function origin(): Bakery {} }
    }
    echo "loaded $name\n";
});
var_dump(new Bakery instanceof Shop);
class Mill extends Shop { function sell(): Flour {} }
--EXPECTF--
loading Bakery
loading Shop
loaded Shop
loading Bread
loading Item
loaded Item
loaded Bread
loaded Bakery
bool(true)
loading Flour
loaded Flour

Fatal error: Could not check compatibility between Mill::sell(): Flour and Shop::sell(): Item, because class Flour is not available in %s on line 16
