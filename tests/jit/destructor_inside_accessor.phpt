--TEST--
A destructor that a hook, a magic method or offsetSet makes due runs inside that method
--FILE--
<?php
class Witness {
    public static array $seen = [];
    function __destruct() { self::$seen[] = debug_backtrace()[1]['function']; }
}
class Owner implements ArrayAccess {
    public array $items = [];
    public $kept;
    public $hooked { set { $this->hooked = $value; } }
    public $cleared { get { $this->kept = null; return 1; } }
    function __set($name, $value) { $this->items[$name] = $value; }
    function __get($name) { unset($this->items[$name]); return 1; }
    function offsetSet($key, $value): void { $this->items[$key] = $value; }
    function offsetGet($key): mixed { return null; }
    function offsetExists($key): bool { return false; }
    function offsetUnset($key): void {}
}
function hook($owner, $value) { $owner->hooked = $value; }
function magic($owner, $value) { $owner->absent = $value; }
function offset($owner, $value) { $owner['key'] = $value; }
function clear($owner, $value) { $owner->kept = $value; $value = null; return $owner->cleared; }
function remove($owner, $value) { $owner->items['absent'] = $value; $value = null; return $owner->absent; }

foreach ([1, 3000] as $period) {
    foreach (['hook', 'magic', 'offset', 'clear', 'remove'] as $write) {
        $owner = new Owner;
        for ($round = 1; $round <= 30000; $round++) {
            $write($owner, $round % $period ? $round : new Witness);
        }
        $write($owner, null);
        echo $write, ' ', json_encode(array_count_values(Witness::$seen)), "\n";
        Witness::$seen = [];
    }
}
--EXPECT--
hook {"$hooked::set":30000}
magic {"__set":30000}
offset {"offsetSet":30000}
clear {"$cleared::get":30000}
remove {"__get":30000}
hook {"$hooked::set":10}
magic {"__set":10}
offset {"offsetSet":10}
clear {"$cleared::get":10}
remove {"__get":10}
