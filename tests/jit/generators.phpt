--TEST--
Compiled generators keep their keys, values and order of destruction
--FILE--
<?php
class Item { function __construct(public $id) {} function __destruct() { if ($this->id > 2996) echo "free $this->id\n"; } }
function items($count) { for ($i = 0; $i < $count; $i++) { $sent = yield new Item($i); if ($sent) echo "sent $sent\n"; } }
function keys($count) { for ($i = 0; $i < $count; $i++) { yield $i % 3 ? "k$i" : 2 * $i => $i; yield; } }
function both($count) { yield 1; yield from keys($count); yield 2; }
function &references(array $list) { foreach ($list as &$item) yield $item; }
function drain(Generator $generator) {
    for ($hash = ''; $generator->valid(); $generator->next()) $hash = md5($hash . json_encode([$generator->key(), $generator->current()]));
    var_dump($hash, $generator->key(), $generator->current());
}
drain(items(3000));
drain(keys(3000));
drain(both(3000));
drain(references(range(1, 3000)));
$generator = items(3000);
for ($i = 0; $i < 2999; $i++) $generator->send($i === 2998 ? 'last' : null);
unset($generator);
echo "end\n";
--EXPECT--
free 2997
free 2998
string(32) "6ede92b6ea838adc9881c96da0cc9ccc"
NULL
NULL
free 2999
string(32) "8f1971e85bc591b88caa8b8960dc71fe"
NULL
NULL
string(32) "cd9a2699d981941fe2228fa60d69bda0"
NULL
NULL
string(32) "298c8970b8f8a3470e9f2c116fe11129"
NULL
NULL
free 2997
sent last
free 2998
free 2999
end
