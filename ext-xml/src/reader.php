<?php
// extension: xmlreader

#[Native(instance: 'State')]
class XMLReader
{
    public const int NONE = 0;
    public const int ELEMENT = 1;
    public const int ATTRIBUTE = 2;
    public const int TEXT = 3;
    public const int CDATA = 4;
    public const int ENTITY_REF = 5;
    public const int ENTITY = 6;
    public const int PI = 7;
    public const int COMMENT = 8;
    public const int DOC = 9;
    public const int DOC_TYPE = 10;
    public const int DOC_FRAGMENT = 11;
    public const int NOTATION = 12;
    public const int WHITESPACE = 13;
    public const int SIGNIFICANT_WHITESPACE = 14;
    public const int END_ELEMENT = 15;
    public const int END_ENTITY = 16;
    public const int XML_DECLARATION = 17;
    public const int LOADDTD = 1;
    public const int DEFAULTATTRS = 2;
    public const int VALIDATE = 3;
    public const int SUBST_ENTITIES = 4;

    public int $attributeCount { #[Native] get {} }
    public string $baseURI { #[Native] get {} }
    public int $depth { #[Native] get {} }
    public bool $hasAttributes { #[Native] get {} }
    public bool $hasValue { #[Native] get {} }
    public bool $isDefault { #[Native] get {} }
    public bool $isEmptyElement { #[Native] get {} }
    public string $localName { #[Native] get {} }
    public string $name { #[Native] get {} }
    public string $namespaceURI { #[Native] get {} }
    public int $nodeType { #[Native] get {} }
    public string $prefix { #[Native] get {} }
    public string $value { #[Native] get {} }
    public string $xmlLang { #[Native] get {} }

    #[Native, TentativeReturnType] public function close(): true {}
    #[Native, TentativeReturnType] public function getAttribute(string $name): ?string {}
    #[Native, TentativeReturnType] public function getAttributeNo(int $index): ?string {}
    #[Native, TentativeReturnType] public function getAttributeNs(string $name, string $namespace): ?string {}
    #[Native, TentativeReturnType] public function getParserProperty(int $property): bool {}
    #[Native, TentativeReturnType] public function isValid(): bool {}
    #[Native, TentativeReturnType] public function lookupNamespace(string $prefix): ?string {}
    #[Native, TentativeReturnType] public function moveToAttribute(string $name): bool {}
    #[Native, TentativeReturnType] public function moveToAttributeNo(int $index): bool {}
    #[Native, TentativeReturnType] public function moveToAttributeNs(string $name, string $namespace): bool {}
    #[Native, TentativeReturnType] public function moveToElement(): bool {}
    #[Native, TentativeReturnType] public function moveToFirstAttribute(): bool {}
    #[Native, TentativeReturnType] public function moveToNextAttribute(): bool {}
    #[Native, TentativeReturnType] public function read(): bool {}
    #[Native, TentativeReturnType] public function next(?string $name = null): bool {}
    #[Native] private function open(string $uri, ?string $encoding = null, int $flags = 0) {}
    #[Native] public static function fromUri(string $uri, ?string $encoding = null, int $flags = 0): static {}
    #[Native]
    public static function fromStream(
        $stream,
        ?string $encoding = null,
        int $flags = 0,
        ?string $documentUri = null,
    ): static {}
    #[Native, TentativeReturnType] public function readInnerXml(): string {}
    #[Native, TentativeReturnType] public function readOuterXml(): string {}
    #[Native, TentativeReturnType] public function readString(): string {}
    #[Native, TentativeReturnType] public function setSchema(?string $filename): bool {}
    #[Native, TentativeReturnType] public function setParserProperty(int $property, bool $value): bool {}
    #[Native, TentativeReturnType] public function setRelaxNGSchema(?string $filename): bool {}
    #[Native, TentativeReturnType] public function setRelaxNGSchemaSource(?string $source): bool {}
    #[Native] private function XML(string $source, ?string $encoding = null, int $flags = 0) {}
    #[Native] public static function fromString(string $source, ?string $encoding = null, int $flags = 0): static {}
    #[Native, TentativeReturnType] public function expand(?DOMNode $baseNode = null): DOMNode|false {}
    #[Native] public function __debugInfo() {}

    // `open` and `XML` work on an object if they have one, and else make one, which no declaration can say.
    public function __call(string $name, array $arguments): bool
    {
        return $this->{self::opener($name)}(...$arguments);
    }

    public static function __callStatic(string $name, array $arguments): XMLReader|false
    {
        $reader = new XMLReader();
        return $reader->{self::opener($name)}(...$arguments) ? $reader : false;
    }

    private static function opener(string $name): string
    {
        return in_array(strtolower($name), ['open', 'xml'], true)
            ? $name
            : throw new Error('Call to undefined method ' . static::class . "::$name()");
    }
}
