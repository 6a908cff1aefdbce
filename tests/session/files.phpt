--TEST--
A session is kept in a file between one start and the next
--FILE--
<?php
require __DIR__ . '/folder.inc';
session_id('first');
session_start();
$_SESSION = ['name' => 'Al', 'cart' => new ArrayObject([1])];
session_write_close();
$_SESSION = [];
echo file_get_contents("$folder/sess_first"), "\n";
printf("%o\n", fileperms("$folder/sess_first") & 0o777);
session_start();
$_SESSION['name'] = 'Bo';
attempt(fn () => [session_reset(), $_SESSION['name'], session_regenerate_id(true), strlen(session_id()), file_exists("$folder/sess_first")]);
touch("$folder/sess_old", time() - 2000);
attempt(fn () => [session_gc(), session_destroy(), session_status(), glob("$folder/*")]);
session_id('made-up');
attempt(fn () => [session_start(['use_strict_mode' => true]), session_id() === 'made-up', session_abort()]);
session_id('../escape');
set_error_handler(fn ($level, $message) => print(str_replace($folder, '', $message) . "\n"));
attempt(fn () => session_start(['use_strict_mode' => false]));
--EXPECT--
name|s:2:"Al";cart|O:11:"ArrayObject":4:{i:0;i:0;i:1;a:1:{i:0;i:1;}i:2;a:0:{}i:3;N;}
600
[true,"Al",true,32,false]
[1,true,1,[]]
[true,false,true]
session_start(): Session ID is too long or contains illegal characters. Only the A-Z, a-z, 0-9, "-", and "," characters are allowed
session_start(): Failed to read session data: files (path: )
false
