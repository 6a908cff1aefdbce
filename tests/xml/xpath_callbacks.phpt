--TEST--
A function that XPath calls may empty the tree, query it again or throw
--EXTENSIONS--
dom
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<r><a>1</a><a>2</a><a>3</a></r>');
$xpath = new DOMXPath($document);
$xpath->registerNamespace('f', 'urn:f');
$xpath->registerPhpFunctionNS('urn:f', 'odd', fn ($text) => $xpath->evaluate("$text mod 2 = 1"));
$xpath->registerPhpFunctionNS('urn:f', 'fail', fn () => throw new Exception('failed'));
$xpath->registerPhpFunctionNS('urn:f', 'remove', function ($nodes) {
    $nodes[0]->remove();
    return true;
});
var_dump($xpath->evaluate('sum(//a[f:odd(string(.))])'));
try { $xpath->query('//a[f:fail()]'); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
var_dump($xpath->evaluate('sum(//a[f:remove(.)])'));
echo $document->saveXML(), DOMXPath::quote('a"b\'c'), "\n";
--EXPECT--
float(4)
failed
float(6)
<?xml version="1.0"?>
<r/>
concat('a"b',"'c")
