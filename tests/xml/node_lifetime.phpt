--TEST--
A node outlives its ancestors, their namespaces and its document object
--EXTENSIONS--
dom
--FILE--
<?php
function parse($xml) { $document = new DOMDocument; $document->loadXML($xml); return $document; }
$document = parse('<r><a xmlns:p="urn:p"><p:b p:c="1">text</p:b></a></r>');
$b = $document->documentElement->firstChild->firstChild;
$document->documentElement->textContent = 'gone';
var_dump($b->parentNode, $b->namespaceURI, $b->getAttributeNS('urn:p', 'c'));
$text = $b->attributes->item(0)->firstChild;
$b->setAttributeNS('urn:p', 'p:c', '2');
var_dump($text->data, $text->parentNode);
$document->loadXML('<new/>');
unset($document);
echo $b->ownerDocument->saveXML();
$other = parse('<other/>');
$other->documentElement->appendChild($other->adoptNode($b));
unset($text);
echo $other->saveXML();

$document = parse('<!DOCTYPE r [<!ENTITY e "entity">]><r>&e;</r>');
$entity = $document->doctype->entities->item(0);
$document->removeChild($document->doctype);
var_dump($entity->nodeName);

$root = parse('<r>a</r>')->documentElement;
$second = $root->appendChild(new DOMText('b'));
$root->normalize();
var_dump($second->data, $second->parentNode, $root->firstChild->data);
--EXPECT--
NULL
string(5) "urn:p"
string(1) "1"
string(1) "1"
NULL
<?xml version="1.0"?>
<r>gone</r>
<?xml version="1.0"?>
<other><p:b xmlns:p="urn:p" p:c="2">text</p:b></other>
string(1) "e"
string(1) "b"
NULL
string(2) "ab"
