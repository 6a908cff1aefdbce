--TEST--
Builtins show PHP's types where they check for others
--FILE--
<?php
foreach ([get_parent_class(...), get_class_methods(...), hash_equals(...), number_format(...), Closure::fromCallable(...)] as $function) {
    $parameter = new ReflectionParameter($function, 0);
    echo $parameter, ' ', $parameter->getType(), ' ', (int) $parameter->hasType(), (int) $parameter->allowsNull(), count($parameter->getAttributes()), "\n";
}
echo number_format(PHP_INT_MAX), "\n";
var_dump(new ReflectionClass(RoundingMode::class)->isFinal());
--EXPECTF--
Parameter #0 [ <optional> object|string $object_or_class = <default> ] object|string 100
Parameter #0 [ <required> object|string $object_or_class ] object|string 100
Parameter #0 [ <required> string $known_string ] string 101
Parameter #0 [ <required> float $num ] float 100
Parameter #0 [ <required> callable $callback ] callable 100
9,223,372,036,854,775,807
bool(false)
