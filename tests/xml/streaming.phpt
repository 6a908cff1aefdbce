--TEST--
What XMLWriter writes, XMLReader and XMLParser read back
--EXTENSIONS--
xmlwriter
xmlreader
xml
dom
--FILE--
<?php
$file = tempnam(sys_get_temp_dir(), 'list');
$writer = XMLWriter::toUri($file);
$writer->startDocument('1.0', 'UTF-8');
$writer->startElementNs('l', 'list', 'urn:l');
for ($i = 0; $i < 1000; $i++) {
    $writer->startElement('item');
    xmlwriter_write_attribute($writer, 'n', "$i");
    $writer->text('é<');
    $writer->endElement();
}
$writer->endElement();
unset($writer);

$reader = XMLReader::open($file);
while ($reader->read() && $reader->name !== 'item');
$document = new DOMDocument;
do $last = $reader->expand($document); while ($reader->next('item'));
$reader->close();
echo $document->saveXML($last), "\n";

$parser = xml_parser_create_ns('UTF-8', '|');
$counts = [];
xml_set_element_handler($parser, function ($_, $name) use (&$counts) { $counts[$name] = ($counts[$name] ?? 0) + 1; }, null);
foreach (str_split(file_get_contents($file), 7) as $piece) xml_parse($parser, $piece);
var_dump(xml_parse($parser, '', true), $counts);
unlink($file);
--EXPECT--
<item n="999">é&lt;</item>
int(1)
array(2) {
  ["URN:L|LIST"]=>
  int(1)
  ["ITEM"]=>
  int(1000)
}
