--TEST--
Nodes are placed, compared and written as in PHP
--EXTENSIONS--
dom
--FILE--
<?php
$document = new DOMDocument('1.0', 'UTF-8');
$root = $document->appendChild($document->createElementNS('urn:r', 'r'));
[$a, $b] = [$document->createElement('a', 'é &amp; ü'), $document->createElementNS('urn:r', 'b')];
$root->append($a, 'text', $b);
$b->before($b, $document->createComment('c'));
$a->replaceWith('first', $a);
$a->setAttributeNS('urn:x', 'x:k', '<"&>');
$a->setAttributeNS('urn:y', 'k', 'v');
$a->toggleAttribute('on');
$a->firstChild->replaceData(2, 1, 'und');
$b->insertAdjacentText('afterbegin', 'in');
echo $document->saveXML(), $a->C14N(), "\n", implode(' ', $a->getAttributeNames()), "\n";
var_dump($a->compareDocumentPosition($b), $b->compareDocumentPosition($root), $b->isEqualNode($b->cloneNode()));
$list = $root->childNodes;
for ($i = $list->length - 1; $i >= 0; $i--) echo $list[$i]->nodeName, ' ';
foreach ([fn () => $a->appendChild($root), fn () => $a->appendChild(new DOMDocument()->createElement('z'))] as $bad) {
    try { $bad(); } catch (DOMException $e) { echo "\n", $e->code, ' ', $e->getMessage(); }
}
--EXPECT--
<?xml version="1.0" encoding="UTF-8"?>
<r xmlns="urn:r">first<a xmlns:x="urn:x" xmlns="urn:y" x:k="&lt;&quot;&amp;&gt;" k="v" on="">é und ü</a>text<b>in</b><!--c--></r>
<a xmlns="urn:y" xmlns:x="urn:x" on="" k="v" x:k="&lt;&quot;&amp;>">é und ü</a>
xmlns:x xmlns x:k k on
int(4)
int(10)
bool(false)
#comment b #text a #text 
3 Hierarchy Request Error
4 Wrong Document Error
