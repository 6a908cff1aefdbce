--TEST--
The settings and the output handler
--FILE--
<?php
@iconv_set_encoding('output_encoding', 'ISO-8859-1');
ob_start();
ob_start('ob_iconv_handler');
echo 'café';
ob_end_flush();
echo bin2hex(ob_get_clean()), ' ', implode(' ', iconv_get_encoding()), "\n";
var_dump(iconv_set_encoding('internal_encoding', 'ISO-8859-1'), iconv_strlen('é'), function_exists('ob_iconv_handler'));
--EXPECTF--
636166e9 UTF-8 ISO-8859-1 UTF-8

Deprecated: iconv_set_encoding(): Use of iconv.internal_encoding is deprecated in %s on line 8
bool(true)
int(2)
bool(false)
