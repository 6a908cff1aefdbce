--TEST--
A generator goes on from where a collected destructor has left it
--INI--
Heap.CollectAlways=1
--FILE--
<?php
function steps(&$log, $text) {
    while (true) {
        $log[] = count([$text . 1, [$text . 2], yield]);
        yield;
        $log[] = 'second';
        yield;
        $log[] = 'third';
    }
}
class Meddler {
    public $self;
    function __construct(public $generator) { $this->self = $this; }
    function __destruct() {
        if ((debug_backtrace()[1]['function'] ?? '') === 'send') $this->generator->next();
        elseif (empty($GLOBALS['isOver'])) new Meddler($this->generator);
    }
}
$log = [];
$generator = steps($log, str_repeat('a', 50));
$generator->current();
new Meddler($generator);
$generator->send(1);
$isOver = true;
while (count($log) < 6) $generator->next();
echo implode(' ', $log), "\n";
--EXPECT--
3 second third 3 second third
