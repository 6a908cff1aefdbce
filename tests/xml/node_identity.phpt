--TEST--
A node has one object at a time, and a new one after that has gone
--EXTENSIONS--
dom
--FILE--
<?php
class Tagged extends DOMElement { public $tag = 'fresh'; }
$document = new DOMDocument;
$document->registerNodeClass(DOMElement::class, Tagged::class);
$document->loadXML('<a><b/><c/></a>');
$b = $document->documentElement->firstChild;
$b->tag = 'kept';
var_dump($b === $b->nextSibling->previousSibling, $b === new DOMXPath($document)->query('//b')->item(0));
echo $document->getElementsByTagName('b')->item(0)->tag, "\n";
unset($b);
// These take the ids that the nodes remember.
$others = [new stdClass, new DOMText('x'), $document->documentElement->lastChild];
echo $document->documentElement->firstChild->tag, ' ', $document->documentElement->firstChild->nodeName, "\n";
$copy = clone $document;
var_dump($copy->documentElement->ownerDocument === $copy, $copy->documentElement::class);
--EXPECT--
bool(true)
bool(true)
kept
fresh b
bool(true)
string(6) "Tagged"
