<?php
// extension: dom

namespace Dom;

#[Native(instance: 'Wrapper')]
class Node
{
    public const int DOCUMENT_POSITION_DISCONNECTED = 1;
    public const int DOCUMENT_POSITION_PRECEDING = 2;
    public const int DOCUMENT_POSITION_FOLLOWING = 4;
    public const int DOCUMENT_POSITION_CONTAINS = 8;
    public const int DOCUMENT_POSITION_CONTAINED_BY = 16;
    public const int DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC = 32;

    public int $nodeType { #[Native] get {} }
    public string $nodeName { #[Native] get {} }
    public string $baseURI { #[Native] get {} }
    public bool $isConnected { #[Native] get {} }
    public ?Document $ownerDocument { #[Native] get {} }
    public ?Node $parentNode { #[Native] get {} }
    public ?Element $parentElement { #[Native] get {} }
    public NodeList $childNodes { #[Native] get {} }
    public ?Node $firstChild { #[Native] get {} }
    public ?Node $lastChild { #[Native] get {} }
    public ?Node $previousSibling { #[Native] get {} }
    public ?Node $nextSibling { #[Native] get {} }
    public ?string $nodeValue { #[Native] get {} #[Native] set {} }
    public ?string $textContent { #[Native] get {} #[Native] set {} }

    final private function __construct() {}

    #[Native] public function getRootNode(array $options = []): Node {}
    #[Native] public function hasChildNodes(): bool {}
    #[Native] public function normalize(): void {}
    #[Native] public function cloneNode(bool $deep = false): Node {}
    #[Native] public function isEqualNode(?Node $otherNode): bool {}
    #[Native] public function isSameNode(?Node $otherNode): bool {}
    #[Native] public function compareDocumentPosition(Node $other): int {}
    #[Native] public function contains(?Node $other): bool {}
    #[Native] public function lookupPrefix(?string $namespace): ?string {}
    #[Native] public function lookupNamespaceURI(?string $prefix): ?string {}
    #[Native] public function isDefaultNamespace(?string $namespace): bool {}
    #[Native] public function insertBefore(Node $node, ?Node $child): Node {}
    #[Native] public function appendChild(Node $node): Node {}
    #[Native] public function replaceChild(Node $node, Node $child): Node {}
    #[Native] public function removeChild(Node $child): Node {}
    #[Native] public function getLineNo(): int {}
    #[Native] public function getNodePath(): string {}
    #[Native]
    public function C14N(
        bool $exclusive = false,
        bool $withComments = false,
        ?array $xpath = null,
        ?array $nsPrefixes = null,
    ): string|false {}
    #[Native]
    public function C14NFile(
        string $uri,
        bool $exclusive = false,
        bool $withComments = false,
        ?array $xpath = null,
        ?array $nsPrefixes = null,
    ): int|false {}
    #[Native] public function __sleep(): array {}
    #[Native] public function __wakeup(): void {}
    #[Native] public function __debugInfo() {}
}
