--TEST--
External entities are read only on request
--EXTENSIONS--
dom
simplexml
xml
xmlreader
--FILE--
<?php
$file = tempnam(sys_get_temp_dir(), 'entity');
file_put_contents($file, 'secret');
$xml = "<!DOCTYPE r [<!ENTITY e SYSTEM 'file://$file'>]><r>[&e;]</r>";
$document = new DOMDocument;
$document->loadXML($xml);
echo $document->documentElement->textContent, simplexml_load_string($xml);
xml_parse_into_struct(xml_parser_create(), $xml, $values);
echo $values[0]['value'];
for ($reader = XMLReader::fromString($xml); $reader->read();) echo $reader->value;
$document->loadXML($xml, LIBXML_NOENT);
echo $document->documentElement->textContent, "\n";
libxml_use_internal_errors(true);
libxml_set_external_entity_loader(fn () => null);
echo simplexml_load_string($xml, options: LIBXML_NOENT), libxml_get_errors()[0]->message;
unlink($file);
--EXPECT--
[][][][][secret]
[]Failed to load external entity because the resolver function returned null
