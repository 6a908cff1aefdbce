<?php
// extension: dom

namespace Dom;

#[Native(instance: 'Wrapper')]
class Attr extends Node
{
    public ?string $namespaceURI { #[Native] get {} }
    public ?string $prefix { #[Native] get {} }
    public string $localName { #[Native] get {} }
    public string $name { #[Native] get {} }
    public string $value { #[Native] get {} #[Native] set {} }
    public ?Element $ownerElement { #[Native] get {} }
    public bool $specified { #[Native] get {} }

    #[Native] public function isId(): bool {}
    #[Native] public function rename(?string $namespaceURI, string $qualifiedName): void {}
}

#[Native(instance: 'Wrapper')]
class Element extends Node implements ParentNode, ChildNode
{
    public ?string $namespaceURI { #[Native] get {} }
    public ?string $prefix { #[Native] get {} }
    public string $localName { #[Native] get {} }
    public string $tagName { #[Native] get {} }
    public HTMLCollection $children { #[Native] get {} }
    public ?Element $firstElementChild { #[Native] get {} }
    public ?Element $lastElementChild { #[Native] get {} }
    public int $childElementCount { #[Native] get {} }
    public ?Element $previousElementSibling { #[Native] get {} }
    public ?Element $nextElementSibling { #[Native] get {} }
    public string $id { #[Native] get {} #[Native] set {} }
    public string $className { #[Native] get {} #[Native] set {} }
    public TokenList $classList { #[Native] get {} }
    public NamedNodeMap $attributes { #[Native] get {} }
    public string $innerHTML { #[Native] get {} #[Native] set {} }
    public string $outerHTML { #[Native] get {} #[Native] set {} }
    public string $substitutedNodeValue { #[Native] get {} #[Native] set {} }

    #[Native] public function hasAttributes(): bool {}
    #[Native] public function getAttributeNames(): array {}
    #[Native] public function getAttribute(string $qualifiedName): ?string {}
    #[Native] public function getAttributeNS(?string $namespace, string $localName): ?string {}
    #[Native] public function setAttribute(string $qualifiedName, string $value): void {}
    #[Native] public function setAttributeNS(?string $namespace, string $qualifiedName, string $value): void {}
    #[Native] public function removeAttribute(string $qualifiedName): void {}
    #[Native] public function removeAttributeNS(?string $namespace, string $localName): void {}
    #[Native] public function toggleAttribute(string $qualifiedName, ?bool $force = null): bool {}
    #[Native] public function hasAttribute(string $qualifiedName): bool {}
    #[Native] public function hasAttributeNS(?string $namespace, string $localName): bool {}
    #[Native] public function getAttributeNode(string $qualifiedName): ?Attr {}
    #[Native] public function getAttributeNodeNS(?string $namespace, string $localName): ?Attr {}
    #[Native] public function setAttributeNode(Attr $attr): ?Attr {}
    #[Native] public function setAttributeNodeNS(Attr $attr): ?Attr {}
    #[Native] public function removeAttributeNode(Attr $attr): Attr {}
    #[Native] public function getElementsByTagName(string $qualifiedName): HTMLCollection {}
    #[Native] public function getElementsByTagNameNS(?string $namespace, string $localName): HTMLCollection {}
    #[Native] public function getElementsByClassName(string $classNames): HTMLCollection {}
    #[Native] public function insertAdjacentElement(AdjacentPosition $where, Element $element): ?Element {}
    #[Native] public function insertAdjacentText(AdjacentPosition $where, string $data): void {}
    #[Native] public function insertAdjacentHTML(AdjacentPosition $where, string $string): void {}
    #[Native] public function setIdAttribute(string $qualifiedName, bool $isId): void {}
    #[Native] public function setIdAttributeNS(?string $namespace, string $qualifiedName, bool $isId): void {}
    #[Native] public function setIdAttributeNode(Attr $attr, bool $isId): void {}
    #[Native] public function remove(): void {}
    #[Native] public function before(Node|string ...$nodes): void {}
    #[Native] public function after(Node|string ...$nodes): void {}
    #[Native] public function replaceWith(Node|string ...$nodes): void {}
    #[Native] public function append(Node|string ...$nodes): void {}
    #[Native] public function prepend(Node|string ...$nodes): void {}
    #[Native] public function replaceChildren(Node|string ...$nodes): void {}
    #[Native] public function querySelector(string $selectors): ?Element {}
    #[Native] public function querySelectorAll(string $selectors): NodeList {}
    #[Native] public function closest(string $selectors): ?Element {}
    #[Native] public function matches(string $selectors): bool {}
    #[Native] public function getInScopeNamespaces(): array {}
    #[Native] public function getDescendantNamespaces(): array {}
    #[Native] public function rename(?string $namespaceURI, string $qualifiedName): void {}
}

class HTMLElement extends Element {}
