--TEST--
Deep shell patterns do not overflow a fiber's stack
--FILE--
<?php
ini_set('fiber.stack_size', '256K');
new Fiber(function () {
    var_dump(glob(__DIR__ . '/absent/' . str_repeat('*/', 1900)));
    var_dump(glob(str_repeat('{', 1900) . __DIR__ . '/absent' . str_repeat('}', 1900), GLOB_BRACE));
    var_dump(readdir(opendir('glob://' . __DIR__ . '/absent/' . str_repeat('*/', 20000))));
})->start();
--EXPECT--
array(0) {
}
array(0) {
}
bool(false)
