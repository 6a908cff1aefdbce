--TEST--
A destructor changes the global variable whose assignment made it due
--FILE--
<?php
class Meddler { function __destruct() { $GLOBALS['variable'] = 8; } }
$float = 1.5;
for ($i = 0; $i < 3000; $i++) {
    $variable = new Meddler;
    $variable = 'a' . $float;
    unset($variable);
}
echo "end\n";
--EXPECT--
end
