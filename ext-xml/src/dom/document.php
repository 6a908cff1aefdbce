<?php
// extension: dom

#[Native(instance: 'Wrapper')]
class DOMDocument extends DOMNode implements DOMParentNode
{
    public ?DOMDocumentType $doctype { #[Native] get {} }
    public DOMImplementation $implementation { #[Native] get {} }
    public ?DOMElement $documentElement { #[Native] get {} }
    public ?string $actualEncoding { #[Native] get {} }
    public ?string $encoding { #[Native] get {} #[Native] set {} }
    public ?string $xmlEncoding { #[Native] get {} }
    public bool $standalone { #[Native] get {} #[Native] set {} }
    public bool $xmlStandalone { #[Native] get {} #[Native] set {} }
    public ?string $version { #[Native] get {} #[Native] set {} }
    public ?string $xmlVersion { #[Native] get {} #[Native] set {} }
    public bool $strictErrorChecking { #[Native] get {} #[Native] set {} }
    public ?string $documentURI { #[Native] get {} #[Native] set {} }
    public mixed $config { #[Native] get {} }
    public bool $formatOutput { #[Native] get {} #[Native] set {} }
    public bool $validateOnParse { #[Native] get {} #[Native] set {} }
    public bool $resolveExternals { #[Native] get {} #[Native] set {} }
    public bool $preserveWhiteSpace { #[Native] get {} #[Native] set {} }
    public bool $recover { #[Native] get {} #[Native] set {} }
    public bool $substituteEntities { #[Native] get {} #[Native] set {} }
    public ?DOMElement $firstElementChild { #[Native] get {} }
    public ?DOMElement $lastElementChild { #[Native] get {} }
    public int $childElementCount { #[Native] get {} }

    #[Native] public function __construct(string $version = '1.0', string $encoding = '') {}
    #[Native] public function createAttribute(string $localName) {}
    #[Native] public function createAttributeNS(?string $namespace, string $qualifiedName) {}
    #[Native] public function createCDATASection(string $data) {}
    #[Native, TentativeReturnType] public function createComment(string $data): DOMComment {}
    #[Native, TentativeReturnType] public function createDocumentFragment(): DOMDocumentFragment {}
    #[Native] public function createElement(string $localName, string $value = '') {}
    #[Native] public function createElementNS(?string $namespace, string $qualifiedName, string $value = '') {}
    #[Native] public function createEntityReference(string $name) {}
    #[Native] public function createProcessingInstruction(string $target, string $data = '') {}
    #[Native, TentativeReturnType] public function createTextNode(string $data): DOMText {}
    #[Native, TentativeReturnType] public function getElementById(string $elementId): ?DOMElement {}
    #[Native, TentativeReturnType] public function getElementsByTagName(string $qualifiedName): DOMNodeList {}
    #[Native, TentativeReturnType]
    public function getElementsByTagNameNS(?string $namespace, string $localName): DOMNodeList {}
    #[Native] public function importNode(DOMNode $node, bool $deep = false) {}
    #[Native, TentativeReturnType] public function load(string $filename, int $options = 0): bool {}
    #[Native, TentativeReturnType] public function loadXML(string $source, int $options = 0): bool {}
    #[Native, TentativeReturnType] public function normalizeDocument(): void {}
    #[Native, TentativeReturnType] public function registerNodeClass(string $baseClass, ?string $extendedClass): true {}
    #[Native, TentativeReturnType] public function save(string $filename, int $options = 0): int|false {}
    #[Native, TentativeReturnType] public function loadHTML(string $source, int $options = 0): bool {}
    #[Native, TentativeReturnType] public function loadHTMLFile(string $filename, int $options = 0): bool {}
    #[Native, TentativeReturnType] public function saveHTML(?DOMNode $node = null): string|false {}
    #[Native, TentativeReturnType] public function saveHTMLFile(string $filename): int|false {}
    #[Native, TentativeReturnType] public function saveXML(?DOMNode $node = null, int $options = 0): string|false {}
    #[Native, TentativeReturnType] public function schemaValidate(string $filename, int $flags = 0): bool {}
    #[Native, TentativeReturnType] public function schemaValidateSource(string $source, int $flags = 0): bool {}
    #[Native, TentativeReturnType] public function relaxNGValidate(string $filename): bool {}
    #[Native, TentativeReturnType] public function relaxNGValidateSource(string $source): bool {}
    #[Native, TentativeReturnType] public function validate(): bool {}
    #[Native, TentativeReturnType] public function xinclude(int $options = 0): int|false {}
    #[Native, TentativeReturnType] public function adoptNode(DOMNode $node): DOMNode|false {}
    #[Native] public function append(...$nodes): void {}
    #[Native] public function prepend(...$nodes): void {}
    #[Native] public function replaceChildren(...$nodes): void {}
}
