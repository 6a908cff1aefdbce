--TEST--
readString at an attribute reads no further, so a later fault is not met yet
--EXTENSIONS--
xmlreader
--FILE--
<?php
$reader = XMLReader::XML('<list name="a">' . str_repeat('<item/>', 5000) . '</wrong>');
$reader->read();
$reader->moveToFirstAttribute();
$reader->readString();
var_dump($reader->read(), $reader->name);
--EXPECT--
bool(true)
string(4) "item"
