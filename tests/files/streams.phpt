--TEST--
Files and memory streams read, write and seek alike
--FILE--
<?php
foreach ([tmpfile(), fopen('php://memory', 'w+'), fopen('php://temp/maxmemory:4', 'w+')] as $stream) {
    $steps = [fprintf($stream, "one\n%s\r\nthree", 'two'), rewind($stream), fgets($stream), fwrite($stream, 'T'), ftell($stream)];
    array_push($steps, fgetc($stream), stream_get_line($stream, 0, "\r\n"), fread($stream, 99), feof($stream), fgets($stream));
    array_push($steps, fseek($stream, -2, SEEK_END), feof($stream), ftruncate($stream, 6), stream_get_contents($stream, null, 0));
    echo json_encode($steps), "\n";
    fclose($stream);
}
try { fread($stream, 1); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }

$table = fopen('php://memory', 'w+');
fputcsv($table, ['plain', 'two words', "line\nbreak", 'a "quote"', 'back\\"slash', null], escape: '\\');
fwrite($table, "\n  \"open\" tail,\"never closed\n");
echo stream_get_contents($table, null, 0);
for (rewind($table); $row = fgetcsv($table, escape: '\\');) echo json_encode($row), "\n";
echo file_get_contents('data:text/plain;base64,aGk='), "\n";
echo 'echo, ';
fwrite(STDOUT, 'descriptor, ');
file_put_contents('php://output', "output\n");
--EXPECT--
[14,true,"one\n",1,5,"w","o","three",true,false,0,false,true,"one\nTw"]
[14,true,"one\n",1,5,"w","o","three",true,false,0,false,true,"one\nTw"]
[14,true,"one\n",1,5,"w","o","three",true,false,0,false,true,"one\nTw"]
fread(): Argument #1 ($stream) must be an open stream resource
plain,"two words","line
break","a ""quote""","back\"slash",

  "open" tail,"never closed
["plain","two words","line\nbreak","a \"quote\"","back\\\"slash",""]
[null]
["open tail","never closed\n"]
hi
echo, descriptor, output
