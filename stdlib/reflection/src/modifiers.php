<?php
// extension: Reflection

class Reflection
{
    #[Native, TentativeReturnType]
    public static function getModifierNames(int $modifiers): array {}
}

class ReflectionException extends Exception
{
}

interface Reflector extends Stringable
{
}
