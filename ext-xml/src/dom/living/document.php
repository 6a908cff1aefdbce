<?php
// extension: dom

namespace Dom;

#[Native(instance: 'Wrapper')]
class DocumentFragment extends Node implements ParentNode
{
    public HTMLCollection $children { #[Native] get {} }
    public ?Element $firstElementChild { #[Native] get {} }
    public ?Element $lastElementChild { #[Native] get {} }
    public int $childElementCount { #[Native] get {} }

    #[Native] public function appendXml(string $data): bool {}
    #[Native] public function append(Node|string ...$nodes): void {}
    #[Native] public function prepend(Node|string ...$nodes): void {}
    #[Native] public function replaceChildren(Node|string ...$nodes): void {}
    #[Native] public function querySelector(string $selectors): ?Element {}
    #[Native] public function querySelectorAll(string $selectors): NodeList {}
}

#[Native(instance: 'Wrapper')]
abstract class Document extends Node implements ParentNode
{
    public HTMLCollection $children { #[Native] get {} }
    public ?Element $firstElementChild { #[Native] get {} }
    public ?Element $lastElementChild { #[Native] get {} }
    public int $childElementCount { #[Native] get {} }
    public Implementation $implementation { #[Native] get {} }
    public string $URL { #[Native] get {} #[Native] set {} }
    public string $documentURI { #[Native] get {} #[Native] set {} }
    public string $characterSet { #[Native] get {} #[Native] set {} }
    public string $charset { #[Native] get {} #[Native] set {} }
    public string $inputEncoding { #[Native] get {} #[Native] set {} }
    public ?DocumentType $doctype { #[Native] get {} }
    public ?Element $documentElement { #[Native] get {} }
    public ?HTMLElement $body { #[Native] get {} #[Native] set {} }
    public ?HTMLElement $head { #[Native] get {} }
    public string $title { #[Native] get {} #[Native] set {} }

    #[Native] public function getElementsByTagName(string $qualifiedName): HTMLCollection {}
    #[Native] public function getElementsByTagNameNS(?string $namespace, string $localName): HTMLCollection {}
    #[Native] public function getElementsByClassName(string $classNames): HTMLCollection {}
    #[Native] public function createElement(string $localName): Element {}
    #[Native] public function createElementNS(?string $namespace, string $qualifiedName): Element {}
    #[Native] public function createDocumentFragment(): DocumentFragment {}
    #[Native] public function createTextNode(string $data): Text {}
    #[Native] public function createCDATASection(string $data): CDATASection {}
    #[Native] public function createComment(string $data): Comment {}
    #[Native] public function createProcessingInstruction(string $target, string $data): ProcessingInstruction {}
    #[Native] public function importNode(?Node $node, bool $deep = false): Node {}
    #[Native] public function adoptNode(Node $node): Node {}
    #[Native] public function createAttribute(string $localName): Attr {}
    #[Native] public function createAttributeNS(?string $namespace, string $qualifiedName): Attr {}
    #[Native] public function getElementById(string $elementId): ?Element {}
    #[Native] public function registerNodeClass(string $baseClass, ?string $extendedClass): void {}
    #[Native] public function schemaValidate(string $filename, int $flags = 0): bool {}
    #[Native] public function schemaValidateSource(string $source, int $flags = 0): bool {}
    #[Native] public function relaxNgValidate(string $filename): bool {}
    #[Native] public function relaxNgValidateSource(string $source): bool {}
    #[Native] public function importLegacyNode(\DOMNode $node, bool $deep = false): Node {}
    #[Native] public function append(Node|string ...$nodes): void {}
    #[Native] public function prepend(Node|string ...$nodes): void {}
    #[Native] public function replaceChildren(Node|string ...$nodes): void {}
    #[Native] public function querySelector(string $selectors): ?Element {}
    #[Native] public function querySelectorAll(string $selectors): NodeList {}
}
