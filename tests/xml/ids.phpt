--TEST--
The table of IDs follows removals
--EXTENSIONS--
dom
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<r><a k=" x  y "/><b xml:id="b"/><c k="c"/></r>');
[$a, $b, $c] = iterator_to_array($document->documentElement->childNodes);
$a->setIdAttribute('k', true);
$c->setIdAttribute('k', true);
var_dump($document->getElementById(' x  y ') === $a, $document->getElementById('b') === $b);
$a->remove();
$b->remove();
$c->removeAttribute('k');
unset($a, $b);
var_dump($document->getElementById(' x  y '), $document->getElementById('b'), $document->getElementById('c'));
var_dump(new DOMXPath($document)->evaluate('count(id("b c x y"))'));
--EXPECT--
bool(true)
bool(true)
NULL
NULL
NULL
float(0)
