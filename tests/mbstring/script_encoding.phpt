--TEST--
zend.multibyte converts a script to the internal encoding
--INI--
zend.multibyte=1
internal_encoding=SJIS
--FILE--
<?php
declare(encoding='UTF-8');
$name = 'x';
echo bin2hex('表'), ' ', bin2hex("ボ$name"), ' ', bin2hex("ソ\n"), "\n";
--EXPECT--
955c 837b78 835c0a
