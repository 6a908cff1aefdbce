--TEST--
Warnings and traces in multi-line expressions name PHP's lines
--FILE--
<?php
function fail() { throw new Exception(); }
class Chain { function next() { return $this; } function fail() { fail(); } }
set_error_handler(function ($level, $message, $file, $line) { echo "$line: $message\n"; });

try {
    fail(
        1,
    );
} catch (Exception $e) { echo $e->getTrace()[0]['line'], "\n"; }
try {
    new Chain()
        ->next()
        ->fail(
            1,
        );
} catch (Exception $e) { echo $e->getTrace()[1]['line'], "\n"; }
$list = [
    1,
    $first,
    $second,
];
$text = 'a'
    . $third
    . 'b'
    . $fourth;
echo new Chain()
    ->missing;
foreach (
    $list[0]
    as $value
) {
    echo $value;
}
$text = "a
$fifth
$sixth";
$sum = $seventh
    + 1;
strlen(
    $eighth
);
echo (new Exception(
    'message',
))->getLine(), "\n";
--EXPECT--
7
14
20: Undefined variable $first
21: Undefined variable $second
24: Undefined variable $third
26: Undefined variable $fourth
28: Undefined property: Chain::$missing
30: foreach() argument must be of type array|object, int given
36: Undefined variable $fifth
37: Undefined variable $sixth
39: Undefined variable $seventh
41: Undefined variable $eighth
41: strlen(): Passing null to parameter #1 ($string) of type string is deprecated
43
