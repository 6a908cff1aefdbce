--TEST--
Output that would pass through too many chunked buffers throws
--FILE--
<?php
for ($level = 0; $level < 200_000; $level++) ob_start(chunk_size: 1);
try {
    echo 'text';
} catch (Error $error) {
    while (ob_get_level() > 0) ob_end_clean();
    echo $error->getMessage();
}
--EXPECTF--
Maximum call stack size of %d bytes (zend.max_allowed_stack_size - zend.reserved_stack_size) reached. Infinite recursion?
