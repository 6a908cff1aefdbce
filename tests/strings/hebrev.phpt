--TEST--
hebrev reverses Hebrew runs and breaks lines
--FILE--
<?php
foreach ([0, 7, -1] as $width) {
    echo rawurlencode(hebrev("\xe0\xe1 (\xe2) abc def, \xe3\xe4.\n\n12/3 words- \xe5!", $width)), "\n";
}
--EXPECT--
.%E4%E3%20%2Cabc%20def%20%28%E2%29%20%E1%E0%0A%0A%21%E5%2012%2F3%20words-
%28%E2%29%20%E1%E0%0Adef%0A%2Cabc%0A.%E4%E3%0A%0Awords-%0A%21%E5%2012%2F3
%E0%E1%0A%29%E2%28%0Afed%0Acba%2C%0A%E3%E4.%0A%0A-sdrow%0A3%2F21%0A%E5%21
