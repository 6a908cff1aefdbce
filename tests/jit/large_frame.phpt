--TEST--
A hot function that joins very many pieces runs on a small stack
--INI--
fiber.stack_size=128K
--FILE--
<?php
eval('function joined($piece) { return "' . str_repeat('$piece-', 6000) . '"; }');
(new Fiber(function () {
    for ($i = 0; $i < 100; $i++) $text = joined($i);
    echo strlen($text), "\n";
}))->start();
--EXPECT--
18000
