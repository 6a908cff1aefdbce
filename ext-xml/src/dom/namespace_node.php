<?php
// extension: dom

#[Native(instance: 'NamespaceNode')]
class DOMNameSpaceNode
{
    public string $nodeName { #[Native] get {} }
    public ?string $nodeValue { #[Native] get {} }
    public int $nodeType { #[Native] get {} }
    public string $prefix { #[Native] get {} }
    public ?string $localName { #[Native] get {} }
    public ?string $namespaceURI { #[Native] get {} }
    public bool $isConnected { #[Native] get {} }
    public ?DOMDocument $ownerDocument { #[Native] get {} }
    public ?DOMNode $parentNode { #[Native] get {} }
    public ?DOMElement $parentElement { #[Native] get {} }

    #[Native] public function __sleep(): array {}
    #[Native] public function __wakeup(): void {}
    #[Native] public function __debugInfo() {}
}
