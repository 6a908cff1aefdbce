--TEST--
An interpolated string in a chain of dots is read as a whole, in its turn
--FILE--
<?php
function run() {
    [$s, $names] = ['a', ['c' => 1]];
    var_dump("<$s>" . ($s = 'b'));
    var_dump($s . "<$s{$names[$s = 'c']}>");
    var_dump($s . ($s = 'd') . "$s" . ($s = 'e'));
}
run();
--EXPECT--
string(4) "<a>b"
string(5) "c<b1>"
string(4) "ddde"
