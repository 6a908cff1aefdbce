--TEST--
Output buffers pass chunks and phases to their handlers
--FILE--
<?php
ob_start(fn ($text, $phase) => "[$phase:$text]", 4);
echo 'ab';
echo 'cde';
ob_start();
echo 'inner';
$inner = ob_get_clean();
echo 'f';
ob_flush();
echo 'g';
ob_clean();
ob_end_flush();
echo "\n$inner\n";
ob_start(null, 0, PHP_OUTPUT_HANDLER_CLEANABLE);
var_dump(ob_end_clean(), ob_get_status()['flags']);
--EXPECTF--
[1:abcde][4:f][8:]
inner

Notice: ob_end_clean(): Failed to discard buffer of default output handler (0) in %s on line 15
bool(false)
int(16)
