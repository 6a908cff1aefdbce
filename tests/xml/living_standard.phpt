--TEST--
The Dom namespace parses, selects, edits and writes HTML and XML
--EXTENSIONS--
dom
--FILE--
<?php
$html = Dom\HTMLDocument::createFromString(
    '<!doctype html><meta charset=utf-8><title> a  b </title><ul id=list class="x y"><li>1<li class=z>2 &amp; é<li><a href="/a?b=1&c">3</a></ul>'
    . '<table><td>c</table><p><b>a<i>b</b>c</i><svg viewbox="0 0 1 1"><foreignobject/></svg><script>1<2</script><br><!--c-->',
    LIBXML_NOERROR,
);
echo $html->saveHtml(), "\n", $html->title, "\n";
$selectors = ['li', '#list > .z', 'li:nth-child(2n+1)', 'li + li', 'a[href^="/a"]', 'li:not(.z, :has(a))', 'UL.x.y :last-child', 'b ~ i, td'];
foreach ($selectors as $selector) {
    echo $selector, ': ', implode('|', array_map(fn($node) => $node->textContent, [...$html->querySelectorAll($selector)])), "\n";
}
$list = $html->getElementById('list');
$items = $list->getElementsByTagName('LI');
$list->classList->toggle('x');
$list->classList->add('w');
$list->insertAdjacentHTML(Dom\AdjacentPosition::AfterBegin, '<li id=first>0');
$list->lastElementChild->outerHTML = '<li>3<li>4';
$list->children['first']->after('text', $html->createElement('HR'));
echo count($items), ' ', $list->tagName, ' ', $items[1]->closest('ul')->className, ' ', $list->outerHTML, "\n";
$html->body->innerHTML = '<p title="&quot;&nbsp;">new';
$html->title = 'other';
echo (clone $html)->saveHtml(), "\n", $html->saveXml($html->body), "\n";

$xml = Dom\XMLDocument::createFromString('<a xmlns="urn:a" xmlns:p="urn:p"><p:b p:c="1">t<![CDATA[<]]></p:b><d xmlns=""/></a>');
$added = $xml->documentElement->appendChild($xml->createElementNS('urn:q', 'q:e'));
$added->setAttributeNS('urn:r', 'r:f', '<"');
$added->append($xml->importNode($html->body->firstChild, true));
$xml->documentElement->firstChild->rename('urn:s', 's:g');
echo $xml->saveXml(), "\n", $xml->documentElement->firstChild->C14N(), "\n", $added->lookupNamespaceURI('p'), "\n";
$xpath = new Dom\XPath($xml);
$xpath->registerNamespace('s', 'urn:s');
echo $xpath->evaluate('string(//s:g/@p:c)'), ' ', $xpath->query('//d')[0]::class, "\n";
echo Dom\import_simplexml(simplexml_load_string('<r><s k="v"/></r>')->s)->getAttribute('k'), "\n";

$refused = [
    fn() => $html->append('a'),
    fn() => $html->querySelector('a >'),
    fn() => $list->classList->add('a b'),
    fn() => $added->append($html->body),
    fn() => $xml->createElementNS(null, 'p:a'),
    fn() => $added->innerHTML = '<a',
];
foreach ($refused as $attempt) {
    try {
        @$attempt();
    } catch (DOMException $error) {
        echo $error->getCode(), ' ', $error->getMessage(), "\n";
    }
}
--EXPECTF--
<!DOCTYPE html><html><head><meta charset="utf-8"><title> a  b </title></head><body><ul id="list" class="x y"><li>1</li><li class="z">2 &amp; é</li><li><a href="/a?b=1&amp;c">3</a></li></ul><table><tbody><tr><td>c</td></tr></tbody></table><p><b>a<i>b</i></b><i>c</i><svg viewBox="0 0 1 1"><foreignObject></foreignObject></svg><script>1<2</script><br><!--c--></p></body></html>
a b
li: 1|2 & é|3
#list > .z: 2 & é
li:nth-child(2n+1): 1|3
li + li: 2 & é|3
a[href^="/a"]: 3
li:not(.z, :has(a)): 1
UL.x.y :last-child: 3|3
b ~ i, td: c|c
5 UL y w <ul id="list" class="y w"><li id="first">0</li>text<hr><li>1</li><li class="z">2 &amp; é</li><li>3</li><li>4</li></ul>
<!DOCTYPE html><html><head><meta charset="utf-8"><title>other</title></head><body><p title="&quot;&nbsp;">new</p></body></html>
<body xmlns="http://www.w3.org/1999/xhtml"><p title="&quot; ">new</p></body>
<?xml version="1.0" encoding="UTF-8"?>
<a xmlns="urn:a" xmlns:p="urn:p"><s:g xmlns:s="urn:s" p:c="1">t<![CDATA[<]]></s:g><d xmlns=""/><q:e xmlns:q="urn:q" xmlns:r="urn:r" r:f="&lt;&quot;"><p xmlns="http://www.w3.org/1999/xhtml" title="&quot; ">new</p></q:e></a>
<s:g xmlns="urn:a" xmlns:p="urn:p" xmlns:s="urn:s" p:c="1">t&lt;</s:g>
urn:p
1 Dom\Element
v
3 Cannot insert text as a child of a document
12 Invalid selector (Selectors. Unexpected token: END-OF-FILE)
5 The token must not contain any ASCII whitespace
4 Wrong Document Error
14 Namespace Error
12 XML fragment is not well-formed
