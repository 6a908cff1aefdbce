--TEST--
Serialized data keeps shared variables and objects, and reports where it is malformed
--FILE--
<?php
enum Suit { case Hearts; }
class Sleeper { public $kept; private $own = 1; protected $lost = 2; function __sleep() { return ['kept', 'own']; } function __wakeup() { echo "woken\n"; } }
class Packed { public $data = [1]; function __serialize() { return $this->data; } function __unserialize($data) { $this->data = $data; } }
$sleeper = new Sleeper;
$sleeper->kept = $sleeper;
$value = [$sleeper, 0.1, Suit::Hearts, Suit::Hearts, new Packed, 'R:3;'];
$value[] = &$value[1];
echo strtr($text = serialize($value), "\0", '~'), "\n";
var_dump(unserialize($text));
var_dump(serialize(unserialize($text, ['allowed_classes' => false])) === $text);
set_error_handler(function ($level, $message) { echo $message, "\n"; });
foreach (['i:1;x', 's:9:"a";', 's:1:"a"x', 'a:2:{i:0;N;}', 'a:1:{N;N;}', 'R:1;', 'd:inf;', 'O:8:"stdClass":1:', 'E:6:"Suit:X";', 'a:99:{}'] as $text) {
    unserialize($text);
}
unserialize('a:1:{i:0;a:1:{i:0;N;}}', ['max_depth' => 1]);
--EXPECT--
a:7:{i:0;O:7:"Sleeper":2:{s:4:"kept";r:2;s:12:"~Sleeper~own";i:1;}i:1;d:0.1;i:2;E:11:"Suit:Hearts";i:3;r:6;i:4;O:6:"Packed":1:{i:0;i:1;}i:5;s:4:"R:3;";i:6;R:5;}
woken
array(7) {
  [0]=>
  object(Sleeper)#4 (3) {
    ["kept"]=>
    *RECURSION*
    ["own":"Sleeper":private]=>
    int(1)
    ["lost":protected]=>
    int(2)
  }
  [1]=>
  &float(0.1)
  [2]=>
  enum(Suit::Hearts)
  [3]=>
  enum(Suit::Hearts)
  [4]=>
  object(Packed)#5 (1) {
    ["data"]=>
    array(1) {
      [0]=>
      int(1)
    }
  }
  [5]=>
  string(4) "R:3;"
  [6]=>
  &float(0.1)
}
bool(false)
unserialize(): Extra data starting at offset 4 of 5 bytes
unserialize(): Error at offset 2 of 8 bytes
unserialize(): Error at offset 7 of 8 bytes
unserialize(): Unexpected end of serialized data
unserialize(): Error at offset 11 of 12 bytes
unserialize(): Error at offset 7 of 10 bytes
unserialize(): Error at offset 4 of 4 bytes
unserialize(): Error at offset 0 of 6 bytes
unserialize(): Error at offset 17 of 17 bytes
unserialize(): Undefined constant Suit::X
unserialize(): Error at offset 13 of 13 bytes
unserialize(): Error at offset 6 of 7 bytes
unserialize(): Maximum depth of 1 exceeded. The depth limit can be changed using the max_depth unserialize() option or the unserialize_max_depth ini setting
unserialize(): Error at offset 14 of 22 bytes
