--TEST--
What reaches the stored value of a property with hooks
--FILE--
<?php
class Price {
    public $net = 1 { get => $this->net * 2; }
    public $gross { get => 3; }
}
echo http_build_query(new Price), "\n";
var_dump(unserialize('O:5:"Price":1:{s:5:"gross";i:1;}'));
class Moved extends Exception { protected int $line { get => 42; } }
var_dump(new Moved()->getLine());
--EXPECTF--
net=1

Warning: unserialize(): Cannot unserialize value for virtual property Price::$gross in %s on line 7

Warning: unserialize(): Error at offset 27 of 32 bytes in %s on line 7
bool(false)
int(42)
