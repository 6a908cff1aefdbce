--TEST--
A builtin that PHP calls without a frame reads plain variables after its other arguments
--FILE--
<?php
namespace App;
function fail() { throw new \Exception('thrown'); }
function parts() { $s = 'abc'; yield substr($s, yield 1, \strlen($s = 'wxyz')); }
$s = 'a';
var_dump(str_contains($s, $s .= 'x'));
$i = 1;
var_dump(max($i, $i++ - 5), \sprintf('%d %s%%', $i, $i++), \sprintf('%2d %s', $i, $i++), str_repeat($i, $i++ - 2));
$key = 'a';
var_dump(\array_key_exists($key, [$key = 'b' => 1]));
try { strpos($undefined, fail()); } catch (\Exception $e) { echo $e->getMessage(), "\n"; }
$parts = parts();
var_dump($parts->send(1));
--EXPECT--
bool(true)
int(2)
string(4) "3 2%"
string(4) " 3 3"
string(2) "44"
bool(true)
thrown
string(3) "xyz"
