--TEST--
Errors are warnings, or are collected
--EXTENSIONS--
dom
simplexml
--FILE--
<?php
set_error_handler(function ($level, $message) { echo $level, ' ', $message, "\n"; });
var_dump(new DOMDocument()->loadXML('<a b="1" b="2"/>'), simplexml_load_string('<p:a/>') !== false);
libxml_use_internal_errors(true);
$document = new DOMDocument;
$document->loadXML('<a>x</a>');
var_dump($document->schemaValidateSource('<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="a" type="int"/></schema>'));
foreach (libxml_get_errors() as $error) echo $error->level, ' ', $error->code, ' ', $error->line, ' ', $error->message;
libxml_clear_errors();
var_dump(libxml_get_errors(), libxml_get_last_error());
--EXPECT--
2 DOMDocument::loadXML(): Attribute b redefined in Entity, line: 1
2 simplexml_load_string(): namespace error : Namespace prefix p on a is not defined
2 simplexml_load_string(): <p:a/>
2 simplexml_load_string():     ^
bool(false)
bool(true)
bool(false)
2 1824 1 Element 'a': 'x' is not a valid value of the atomic type 'xs:int'.
array(0) {
}
bool(false)
