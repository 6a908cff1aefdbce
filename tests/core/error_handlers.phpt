--TEST--
Error handlers nest, decline, and see the @ operator
--FILE--
<?php
set_error_handler(function ($level, $message) {
    echo "outer $level ", error_reporting(), " $message\n";
});
set_error_handler(fn () => false, E_USER_NOTICE);
trigger_error('declined');
echo $missing;
restore_error_handler();
echo @$missing;
set_error_handler(fn ($level, $message, $file, $line) => throw new ErrorException($message, 0, $level, $file, $line));
try {
    echo [][0];
} catch (ErrorException $error) {
    echo $error->getSeverity(), ' ', $error->getLine(), "\n";
}
echo error_get_last()['message'], "\n";
--EXPECTF--
Notice: declined in %s on line 6

Warning: Undefined variable $missing in %s on line 7
outer 2 4437 Undefined variable $missing
2 12
Undefined variable $missing
