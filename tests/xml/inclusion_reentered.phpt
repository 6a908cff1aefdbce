--TEST--
XInclude refuses a document whose inclusions are under way
--EXTENSIONS--
dom
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<r xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="a"><xi:fallback>'
    . '<xi:include href="b"><xi:fallback>text</xi:fallback></xi:include></xi:fallback></xi:include></r>');
$calls = 0;
libxml_set_external_entity_loader(function () use ($document, &$calls) {
    if (++$calls === 2) var_dump($document->xinclude());
    return null;
});
@$document->xinclude();
echo $document->textContent, "\n";
--EXPECT--
int(-1)
text
