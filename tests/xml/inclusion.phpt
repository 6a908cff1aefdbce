--TEST--
XInclude replaces elements that a script holds
--EXTENSIONS--
dom
--FILE--
<?php
$file = tempnam(sys_get_temp_dir(), 'part');
file_put_contents($file, '<part/>');
$document = new DOMDocument;
$document->loadXML("<r xmlns:xi='http://www.w3.org/2001/XInclude'><xi:include href='$file'><xi:fallback>no</xi:fallback></xi:include></r>");
$fallback = $document->getElementsByTagName('fallback')->item(0);
var_dump($document->xinclude());
foreach ($document->documentElement->childNodes as $child) echo $child->nodeName, "\n";
unset($fallback);
unlink($file);
--EXPECT--
int(1)
part
