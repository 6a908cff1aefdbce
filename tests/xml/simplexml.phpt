--TEST--
SimpleXML reads, casts and writes
--EXTENSIONS--
simplexml
dom
json
--FILE--
<?php
$xml = simplexml_load_string('<r v="1.5" xmlns:p="urn:p"><n>40</n><n>2</n><e/><z>0</z><p:q p:a="b">t</p:q></r>');
var_dump((int) $xml->n, $xml->n[0] + $xml->n[1], (float) $xml['v'], $xml->n == 40, $xml->n[1] == '2', count($xml->n));
var_dump((bool) $xml->missing, (bool) $xml->e, (bool) $xml->e[0], $xml->missing->deeper, $xml->missing ?? 'default');
var_dump(empty($xml->e), empty($xml->z), empty($xml->n), isset($xml->e), isset($xml['w']), $xml instanceof ArrayAccess);
for ($found = $i = 0; $i < 5000; $i++) if ($i % 2 ? $xml->n : $xml->missing) $found++;
echo $found, ' ', json_encode($xml), ' ', $xml->children('p', true)->q->attributes('urn:p')['a'], "\n";
print_r(array_keys(get_object_vars($xml)));
$xml->a->b[]->c = 'x & y';
$xml->n[] = 3;
$xml->e['k'] = true;
unset($xml->z, $xml['v'], $xml->n[0]);
dom_import_simplexml($xml->e)->append('dom');
foreach ($xml as $name => $child) echo $name, '=', $child, ' ';
echo "\n", $xml->asXML();
--EXPECT--
int(40)
int(42)
float(1.5)
bool(true)
bool(true)
int(2)
bool(false)
bool(true)
bool(false)
NULL
string(7) "default"
bool(true)
bool(true)
bool(false)
bool(true)
bool(false)
bool(false)
2500 {"@attributes":{"v":"1.5"},"n":["40","2"],"e":{},"z":"0"} b
Array
(
    [0] => @attributes
    [1] => n
    [2] => e
    [3] => z
)
n=2 e=dom a= n=3 
<?xml version="1.0"?>
<r xmlns:p="urn:p"><n>2</n><e k="1">dom</e><p:q p:a="b">t</p:q><a><b><c>x &amp; y</c></b></a><n>3</n></r>
