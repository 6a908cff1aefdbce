--TEST--
A warning names the function that the script called
--FILE--
<?php
set_error_handler(fn ($level, $message) => print "$message\n");
var_dump(md5_file('/missing'), hash_file('sha1', '/missing'));
--EXPECT--
md5_file(/missing): Failed to open stream: No such file or directory
hash_file(/missing): Failed to open stream: No such file or directory
bool(false)
bool(false)

