<?php
// extension: dom

#[Native(instance: 'Wrapper')]
class DOMDocumentFragment extends DOMNode implements DOMParentNode
{
    public ?DOMElement $firstElementChild { #[Native] get {} }
    public ?DOMElement $lastElementChild { #[Native] get {} }
    public int $childElementCount { #[Native] get {} }

    #[Native] public function __construct() {}
    #[Native, TentativeReturnType] public function appendXML(string $data): bool {}
    #[Native] public function append(...$nodes): void {}
    #[Native] public function prepend(...$nodes): void {}
    #[Native] public function replaceChildren(...$nodes): void {}
}
