--TEST--
Builtins are filed and ordered as PHP's are
--FILE--
<?php
foreach (['strlen', 'func_get_args', 'dl', 'memory_get_usage', 'ob_start'] as $name) echo (new ReflectionFunction($name))->getExtensionName(), "\n";
echo (new ReflectionClass('Phar'))->getExtensionName(), "\n";
echo implode(' ', (new ReflectionExtension('json'))->getClassNames()), "\n";
abstract class Shape { abstract function area(); }
try { (new ReflectionMethod('Shape', 'area'))->invoke(1); } catch (ReflectionException $error) { echo $error->getMessage(), "\n"; }
var_dump(method_exists('ReflectionMethod', '__admit'));
--EXPECT--
Core
Core
standard
standard
standard
Phar
JsonSerializable JsonException
Trying to invoke abstract method Shape::area()
bool(false)
