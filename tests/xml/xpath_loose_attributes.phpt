--TEST--
The preceding axis is refused where it could start from an attribute that has no element
--EXTENSIONS--
dom
--FILE--
<?php
function loose() { return $GLOBALS['document']->createAttribute('b'); }
function remove($attributes) { return (bool) $attributes[0]->ownerElement->removeAttributeNode($attributes[0]); }

$document = new DOMDocument;
$document->loadXML('<r><p/><e a="1"/></r>');
$xpath = new DOMXPath($document);
$xpath->registerNamespace('php', 'http://php.net/xpath');
$xpath->registerPhpFunctions();
var_dump($xpath->evaluate('count(//@a/preceding::*)'), $xpath->evaluate('count(preceding-sibling::*)', loose()));
var_dump(@$xpath->query('preceding :: *', loose()));
var_dump(@$xpath->query('php:function("loose")/preceding::*'));
var_dump(@$xpath->query('//@a[php:function("remove", .)]/preceding::*'));
--EXPECT--
float(1)
float(0)
bool(false)
bool(false)
bool(false)
