--TEST--
A very deep tree is copied, and refused by what must recurse
--EXTENSIONS--
dom
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<!DOCTYPE a>' . str_repeat('<a>', 100000) . 'text' . str_repeat('</a>', 100000), LIBXML_PARSEHUGE);
$copy = clone $document;
var_dump($copy->doctype->name, $copy->saveXML() === $document->saveXML());
var_dump($document->documentElement->cloneNode(true)->textContent);
var_dump($document->C14N());
var_dump($document->relaxNGValidateSource('<grammar xmlns="http://relaxng.org/ns/structure/1.0">
    <start><ref name="a"/></start>
    <define name="a"><element name="a"><choice><ref name="a"/><text/></choice></element></define>
</grammar>'));
var_dump($document->validate(), $document->xinclude());
foreach (['readInnerXml', 'readOuterXml', 'readString'] as $method) {
    $reader = XMLReader::XML($document->saveXML($document->documentElement), null, LIBXML_PARSEHUGE);
    $reader->read();
    var_dump($reader->$method());
}
--EXPECTF--
string(1) "a"
bool(true)
string(4) "text"

Warning: DOMNode::C14N(): The document is over 2048 levels deep in %s on line %d
bool(false)

Warning: DOMDocument::relaxNGValidateSource(): The document is over 2048 levels deep in %s on line %d
bool(false)

Warning: DOMDocument::validate(): The document is over 2048 levels deep in %s on line %d

Warning: DOMDocument::xinclude(): The document is over 2048 levels deep in %s on line %d
bool(false)
int(-1)

Warning: XMLReader::readInnerXml(): The document is over 2048 levels deep in %s on line %d
string(0) ""

Warning: XMLReader::readOuterXml(): The document is over 2048 levels deep in %s on line %d
string(0) ""

Warning: XMLReader::readString(): The document is over 2048 levels deep in %s on line %d
string(0) ""
