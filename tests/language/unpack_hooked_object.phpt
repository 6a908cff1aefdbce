--TEST--
An object with hooks can be spread and delegated to, though it is not Traversable
--FILE--
<?php
class Hooked {
    public $plain = 1;
    private $hidden = 2;
    public $virtual { get => 5; }
    public function own() { return [...$this]; }
}
function elements($source) { yield from $source; }
function all(...$values) { return $values; }
echo json_encode([[...new Hooked], new Hooked()->own(), all(...new Hooked), iterator_to_array(elements(new Hooked))]), "\n";
--EXPECT--
[{"plain":1,"virtual":5},{"plain":1,"hidden":2,"virtual":5},{"plain":1,"virtual":5},{"plain":1,"virtual":5}]
