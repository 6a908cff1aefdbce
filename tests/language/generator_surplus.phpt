--TEST--
A generator keeps the arguments beyond its parameters until it ends
--FILE--
<?php
class Noisy {
    public $owner;
    public function __construct(private string $name) {}
    public function __destruct() { echo "destroyed $this->name\n"; }
}
function steps($first) {
    if (yield 1) throw new Exception('thrown');
    echo "last step\n";
}
ini_set('zend.exception_ignore_args', '1');
$generator = steps(new Noisy('parameter'), new Noisy('second'), new Noisy('third'));
echo "made\n";
$generator->next();
echo "finished\n";

$generator = steps(new Noisy('parameter'), new Noisy('surplus'));
try { $generator->send(true); } catch (Exception) { echo "caught\n"; }

$generator = steps(new Noisy('parameter'), new Noisy('surplus'));
$generator = null;
echo "dropped\n";

$member = new Noisy('in a cycle');
$member->owner = steps(1, $member);
$member = null;
gc_collect_cycles();
echo "collected\n";
--EXPECT--
made
last step
destroyed parameter
destroyed second
destroyed third
finished
destroyed parameter
destroyed surplus
caught
destroyed parameter
destroyed surplus
dropped
destroyed in a cycle
collected
