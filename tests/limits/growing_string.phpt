--TEST--
A string can grow to nearly the whole of memory_limit
--INI--
memory_limit=16M
--FILE--
<?php
for ($text = '', $piece = str_repeat('a', 1000); strlen($text) < 14_000_000;) $text .= $piece;
echo strlen($text);
--EXPECTF--
14000000
