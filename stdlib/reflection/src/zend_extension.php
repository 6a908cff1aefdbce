<?php // extension: Reflection

/** No Zend extension can be loaded, so none of these is ever constructed. */
#[NotSerializable]
class ReflectionZendExtension implements Reflector
{
    #[NotAssignable]
    public string $name;

    private function __clone(): void {}

    public function __construct(string $name)
    {
        throw new ReflectionException("Zend Extension \"$name\" does not exist");
    }

    public function __toString(): string
    {
        return self::getName();
    }

    #[TentativeReturnType]
    public function getName(): string
    {
        throw new Error('Internal error: Failed to retrieve the reflection object');
    }

    #[TentativeReturnType]
    public function getVersion(): string
    {
        return self::getName();
    }

    #[TentativeReturnType]
    public function getAuthor(): string
    {
        return self::getName();
    }

    #[TentativeReturnType]
    public function getURL(): string
    {
        return self::getName();
    }

    #[TentativeReturnType]
    public function getCopyright(): string
    {
        return self::getName();
    }
}
