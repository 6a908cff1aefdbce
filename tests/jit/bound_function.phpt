--TEST--
A hot function that is bound to an object lets go of it
--FILE--
<?php
class Noisy { function __destruct() { echo "released\n"; } }
function same($value) { return $value; }
$closure = same(...)->bindTo(new Noisy);
for ($i = 0; $i < 3000; $i++) $closure($i);
$closure = null;
echo "end\n";
--EXPECT--
released
end
