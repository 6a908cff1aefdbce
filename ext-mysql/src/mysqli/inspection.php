<?php
// extension: mysqli

namespace Howdah\Mysql;

/** What a dump shows of an object: those of a class's properties that it can tell now, then its own. */
function readable_properties(object $object, string $class): array
{
    $properties = [];
    /** @var list<\ReflectionProperty> $declared */
    $declared = new \ReflectionClass($class)->getProperties();
    foreach ($declared as $property) {
        try {
            $properties[$property->name] = $property->getValue($object);
        } catch (\Error) {
            continue;
        }
    }
    return $properties + get_mangled_object_vars($object);
}
