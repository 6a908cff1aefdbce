--TEST--
What Reflection says of Closure, of extensions, and of its own labels
--FILE--
<?php
echo new ReflectionClass(Closure::class)->getMethod('__invoke');
echo implode(' ', get_class_methods(WeakReference::class)), "\n", json_encode(new ReflectionExtension('spl')->getDependencies()), "\n";
try { new ReflectionZendExtension('none'); } catch (ReflectionException $error) { echo $error->getMessage(), "\n"; }
$class = new ReflectionClass(stdClass::class);
$class->name .= '!';
echo $class->name;
--EXPECT--
Method [ <internal> public method __invoke ] {
}
__construct create get
{"json":"Required"}
Zend Extension "none" does not exist
stdClass!
