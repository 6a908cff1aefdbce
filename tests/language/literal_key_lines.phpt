--TEST--
The line of a key's deprecation in an array literal
--FILE--
<?php
$array = [
    1 => 1,
    null => 2,
    null => null,
    1.5 => 1 + 1,
    [
        null => true,
    ],
];
const GLOBAL_ARRAY = [
    1,
    null => 2,
];
class Holder {
    const OWN = [
        1,
        null => 2,
    ];
}
new Holder;
--EXPECTF--
Deprecated: Using null as an array offset is deprecated, use an empty string instead in %s on line 4

Deprecated: Using null as an array offset is deprecated, use an empty string instead in %s on line 3

Deprecated: Implicit conversion from float 1.5 to int loses precision in %s on line 3

Deprecated: Using null as an array offset is deprecated, use an empty string instead in %s on line 3

Deprecated: Using null as an array offset is deprecated, use an empty string instead in %s on line 11

Deprecated: Using null as an array offset is deprecated, use an empty string instead in %s on line 17
