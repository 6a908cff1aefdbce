<?php
// extension: dom

#[Native(instance: 'Wrapper')]
class DOMNode
{
    public const int DOCUMENT_POSITION_DISCONNECTED = 1;
    public const int DOCUMENT_POSITION_PRECEDING = 2;
    public const int DOCUMENT_POSITION_FOLLOWING = 4;
    public const int DOCUMENT_POSITION_CONTAINS = 8;
    public const int DOCUMENT_POSITION_CONTAINED_BY = 16;
    public const int DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC = 32;

    public string $nodeName { #[Native] get {} }
    public ?string $nodeValue { #[Native] get {} #[Native] set {} }
    public int $nodeType { #[Native] get {} }
    public ?DOMNode $parentNode { #[Native] get {} }
    public ?DOMElement $parentElement { #[Native] get {} }
    public DOMNodeList $childNodes { #[Native] get {} }
    public ?DOMNode $firstChild { #[Native] get {} }
    public ?DOMNode $lastChild { #[Native] get {} }
    public ?DOMNode $previousSibling { #[Native] get {} }
    public ?DOMNode $nextSibling { #[Native] get {} }
    public ?DOMNamedNodeMap $attributes { #[Native] get {} }
    public bool $isConnected { #[Native] get {} }
    public ?DOMDocument $ownerDocument { #[Native] get {} }
    public ?string $namespaceURI { #[Native] get {} }
    public string $prefix { #[Native] get {} #[Native] set {} }
    public ?string $localName { #[Native] get {} }
    public ?string $baseURI { #[Native] get {} }
    public string $textContent { #[Native] get {} #[Native] set {} }

    #[Native] public function appendChild(DOMNode $node) {}
    #[Native, TentativeReturnType]
    public function C14N(
        bool $exclusive = false,
        bool $withComments = false,
        ?array $xpath = null,
        ?array $nsPrefixes = null,
    ): string|false {}
    #[Native, TentativeReturnType]
    public function C14NFile(
        string $uri,
        bool $exclusive = false,
        bool $withComments = false,
        ?array $xpath = null,
        ?array $nsPrefixes = null,
    ): int|false {}
    #[Native] public function cloneNode(bool $deep = false) {}
    #[Native, TentativeReturnType] public function getLineNo(): int {}
    #[Native, TentativeReturnType] public function getNodePath(): ?string {}
    #[Native, TentativeReturnType] public function hasAttributes(): bool {}
    #[Native, TentativeReturnType] public function hasChildNodes(): bool {}
    #[Native] public function insertBefore(DOMNode $node, ?DOMNode $child = null) {}
    #[Native, TentativeReturnType] public function isDefaultNamespace(string $namespace): bool {}
    #[Native, TentativeReturnType] public function isSameNode(DOMNode $otherNode): bool {}
    #[Native] public function isEqualNode(?DOMNode $otherNode): bool {}
    #[Native, TentativeReturnType] public function isSupported(string $feature, string $version): bool {}
    #[Native, TentativeReturnType] public function lookupNamespaceURI(?string $prefix): ?string {}
    #[Native, TentativeReturnType] public function lookupPrefix(string $namespace): ?string {}
    #[Native, TentativeReturnType] public function normalize(): void {}
    #[Native] public function removeChild(DOMNode $child) {}
    #[Native] public function replaceChild(DOMNode $node, DOMNode $child) {}
    #[Native] public function contains(DOMNode|DOMNameSpaceNode|null $other): bool {}
    #[Native] public function getRootNode(?array $options = null): DOMNode {}
    #[Native] public function compareDocumentPosition(DOMNode $other): int {}
    #[Native] public function __sleep(): array {}
    #[Native] public function __wakeup(): void {}
    #[Native] public function __debugInfo() {}
}
