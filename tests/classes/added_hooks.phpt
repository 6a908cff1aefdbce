--TEST--
A subclass adds hooks to a property that its parent uses directly
--FILE--
<?php
class Account {
    public int $balance = 1;
    public $owner = 'Ada';
    function grow() { return $this->balance += 1; }
}
class Doubled extends Account {
    public int $balance = 3 {
        get => parent::$balance::get() * 2;
        set { parent::$balance::set($value + 100); }
    }
}
foreach ([new Account, new Doubled, new Account, new Doubled] as $account) {
    echo $account->grow(), ' ', $account->balance, "\n";
}
print_r($account);
interface Named { public string $name { get; set; } }
class Fixed implements Named { public readonly string $name; }
--EXPECTF--
2 2
7 214
2 2
7 214
Doubled Object
(
    [balance] => 107
    [owner] => Ada
)

Fatal error: Set access level of Fixed::$name must be omitted (as in class Named) in %s on line 18
