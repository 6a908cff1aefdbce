--TEST--
Writing XHTML leaves empty boolean attributes as they are
--EXTENSIONS--
dom
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "x.dtd"><html><input disabled=""/></html>');
$input = $document->documentElement->firstChild;
$attribute = $input->setAttribute('checked', '');
$text = $attribute->firstChild;
echo $document->saveXML($input), "\n", $document->saveXML($attribute), "\n", $document->saveXML();
var_dump($text->data, $attribute->lastChild === $text, $input->getAttribute('disabled'));
--EXPECT--
<input disabled="disabled" checked="checked" />
 checked="checked"
<?xml version="1.0"?>
<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "x.dtd">
<html xmlns="http://www.w3.org/1999/xhtml"><input disabled="disabled" checked="checked" /></html>
string(0) ""
bool(true)
string(0) ""
