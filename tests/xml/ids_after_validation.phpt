--TEST--
An ID to which a schema gives another type still leaves the table with its attribute
--EXTENSIONS--
dom
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<r a="k"/>');
$root = $document->documentElement;
$root->setIdAttribute('a', true);
var_dump($document->schemaValidateSource('<schema xmlns="http://www.w3.org/2001/XMLSchema">
    <element name="r"><complexType><attribute name="a" type="IDREF"/></complexType></element>
</schema>'));
$root->removeAttribute('a');
$root->setAttribute('b', 'other');
var_dump($document->getElementById('k'));
--EXPECT--
bool(true)
NULL
