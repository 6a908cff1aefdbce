--TEST--
The text of an entity that leads back to itself is finite
--EXTENSIONS--
dom
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<!DOCTYPE r [<!ENTITY a "1&b;"><!ENTITY b "2&a;">]><r/>');
var_dump($document->createElement('e', '&a;')->textContent);

$document->loadXML('<!DOCTYPE r [<!ENTITY a "<i>1</i>">]><r>&a;</r>');
$document->doctype->entities->item(0)->firstChild->appendChild($document->createEntityReference('a'));
var_dump($document->documentElement->textContent);
--EXPECT--
string(2) "12"
string(1) "1"
