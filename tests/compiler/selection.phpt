--TEST--
Jump tables choose the case that comparing in turn would
--FILE--
<?php
function loose($value) {
    switch ($value) {
        case 1: return 'one';
        case 2:
        case 3: return 'few';
        default: return 'other';
        case 1: return 'never';
    }
}
echo implode(' ', array_map(loose(...), [1, '1', 2.0, true, 3, null, 'x'])), "\n";

function strict($value) {
    try {
        return match ($value) { 'a', 'b' => 'early', '1' => 'digit', 'z' => 'late' };
    } catch (UnhandledMatchError $e) {
        return $e->getMessage();
    }
}
echo implode("\n", array_map(strict(...), ['b', '1', 1, 'q'])), "\n";

foreach ([0, 5, 'text'] as $value) {
    echo match (true) { $value === 0 => 'zero', is_string($value) => 'string', $value => 'never', default => 'else' }, "\n";
    switch (true) { case $value: echo "truthy\n"; }
}

$nan = NAN;
var_dump($nan < 1, $nan >= 1, !($nan < 1) ? 'yes' : 'no', 1 xor 'a');
--EXPECT--
one one few one few other other
early
digit
Unhandled match case 1
Unhandled match case 'q'
zero
else
truthy
string
truthy
bool(false)
bool(false)
string(3) "yes"
bool(false)
