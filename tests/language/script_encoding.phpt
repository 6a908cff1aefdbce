--TEST--
Source in a declared encoding
--INI--
zend.multibyte=1
internal_encoding=SJIS
--FILE--
<?php
declare(encoding='none');
declare(encoding='UTF-8');
echo bin2hex('表' . "表\n" . <<<'TEXT'
    表
    TEXT);
--EXPECTF--
Warning: Unsupported encoding [none] in %s on line 2
955c955c0ae8a1a8
