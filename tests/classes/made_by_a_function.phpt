--TEST--
A class that only a function makes has no constructor, and refuses new
--FILE--
<?php
$directory = dir(__DIR__);
$refusals = 0;
for ($i = 0; $i < 2000; $i++) {
    try { new Directory(print('never')); } catch (Error $error) { $refusals++; }
}
echo $refusals, ' ', $error->getMessage(), "\n";
try { new ReflectionClass('InflateContext')->newInstance(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
echo implode(' ', get_class_methods($directory)), "\n";
$directory->close();
try { $directory->read(); } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
var_dump(array_filter(get_defined_functions()['internal'], fn($name) => !function_exists($name)));
--EXPECT--
2000 Cannot directly construct Directory, use dir() instead
Cannot directly construct InflateContext, use inflate_init() instead
close rewind read
Directory::read(): cannot use Directory resource after it has been closed
array(0) {
}
