--TEST--
What __get gives for an unset typed property must fit the type
--FILE--
<?php
class Lazy {
    public int $number;
    function __construct(private mixed $source) { unset($this->number); }
    function __get($name) { return $this->source; }
}
var_dump(new Lazy('7')->number);
new Lazy([])->number;
--EXPECTF--
int(7)

Fatal error: Uncaught TypeError: Value of type array returned from Lazy::__get() must be compatible with unset property Lazy::$number of type int in %s:8
Stack trace:
#0 {main}
  thrown in %s on line 8
