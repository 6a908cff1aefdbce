<?php
// extension: dom

#[Native(instance: 'Wrapper')]
class DOMElement extends DOMNode implements DOMParentNode, DOMChildNode
{
    public string $tagName { #[Native] get {} }
    public string $className { #[Native] get {} #[Native] set {} }
    public string $id { #[Native] get {} #[Native] set {} }
    public mixed $schemaTypeInfo { #[Native] get {} }
    public ?DOMElement $firstElementChild { #[Native] get {} }
    public ?DOMElement $lastElementChild { #[Native] get {} }
    public int $childElementCount { #[Native] get {} }
    public ?DOMElement $previousElementSibling { #[Native] get {} }
    public ?DOMElement $nextElementSibling { #[Native] get {} }

    #[Native] public function __construct(string $qualifiedName, ?string $value = null, string $namespace = '') {}
    #[Native, TentativeReturnType] public function getAttribute(string $qualifiedName): string {}
    #[Native] public function getAttributeNames(): array {}
    #[Native, TentativeReturnType] public function getAttributeNS(?string $namespace, string $localName): string {}
    #[Native] public function getAttributeNode(string $qualifiedName) {}
    #[Native] public function getAttributeNodeNS(?string $namespace, string $localName) {}
    #[Native, TentativeReturnType] public function getElementsByTagName(string $qualifiedName): DOMNodeList {}
    #[Native, TentativeReturnType]
    public function getElementsByTagNameNS(?string $namespace, string $localName): DOMNodeList {}
    #[Native, TentativeReturnType] public function hasAttribute(string $qualifiedName): bool {}
    #[Native, TentativeReturnType] public function hasAttributeNS(?string $namespace, string $localName): bool {}
    #[Native, TentativeReturnType] public function removeAttribute(string $qualifiedName): bool {}
    #[Native, TentativeReturnType] public function removeAttributeNS(?string $namespace, string $localName): void {}
    #[Native] public function removeAttributeNode(DOMAttr $attr) {}
    #[Native] public function setAttribute(string $qualifiedName, string $value) {}
    #[Native, TentativeReturnType]
    public function setAttributeNS(?string $namespace, string $qualifiedName, string $value): void {}
    #[Native] public function setAttributeNode(DOMAttr $attr) {}
    #[Native] public function setAttributeNodeNS(DOMAttr $attr) {}
    #[Native, TentativeReturnType] public function setIdAttribute(string $qualifiedName, bool $isId): void {}
    #[Native, TentativeReturnType]
    public function setIdAttributeNS(string $namespace, string $qualifiedName, bool $isId): void {}
    #[Native, TentativeReturnType] public function setIdAttributeNode(DOMAttr $attr, bool $isId): void {}
    #[Native] public function toggleAttribute(string $qualifiedName, ?bool $force = null): bool {}
    #[Native] public function remove(): void {}
    #[Native] public function before(...$nodes): void {}
    #[Native] public function after(...$nodes): void {}
    #[Native] public function replaceWith(...$nodes): void {}
    #[Native] public function append(...$nodes): void {}
    #[Native] public function prepend(...$nodes): void {}
    #[Native] public function replaceChildren(...$nodes): void {}
    #[Native] public function insertAdjacentElement(string $where, DOMElement $element): ?DOMElement {}
    #[Native] public function insertAdjacentText(string $where, string $data): void {}
}

#[Native(instance: 'Wrapper')]
class DOMAttr extends DOMNode
{
    public string $name { #[Native] get {} }
    public bool $specified { #[Native] get {} }
    public string $value { #[Native] get {} #[Native] set {} }
    public ?DOMElement $ownerElement { #[Native] get {} }
    public mixed $schemaTypeInfo { #[Native] get {} }

    #[Native] public function __construct(string $name, string $value = '') {}
    #[Native, TentativeReturnType] public function isId(): bool {}
}
