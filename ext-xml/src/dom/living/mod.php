<?php
// extension: dom

namespace Dom;

const INDEX_SIZE_ERR = 1;
const STRING_SIZE_ERR = 2;
const HIERARCHY_REQUEST_ERR = 3;
const WRONG_DOCUMENT_ERR = 4;
const INVALID_CHARACTER_ERR = 5;
const NO_DATA_ALLOWED_ERR = 6;
const NO_MODIFICATION_ALLOWED_ERR = 7;
const NOT_FOUND_ERR = 8;
const NOT_SUPPORTED_ERR = 9;
const INUSE_ATTRIBUTE_ERR = 10;
const INVALID_STATE_ERR = 11;
const SYNTAX_ERR = 12;
const INVALID_MODIFICATION_ERR = 13;
const NAMESPACE_ERR = 14;
const VALIDATION_ERR = 16;
const HTML_NO_DEFAULT_NS = 2147483648;

#[Native] function import_simplexml(object $node): Attr|Element {}

enum AdjacentPosition: string
{
    case BeforeBegin = 'beforebegin';
    case AfterBegin = 'afterbegin';
    case BeforeEnd = 'beforeend';
    case AfterEnd = 'afterend';
}

interface ParentNode
{
    public function append(Node|string ...$nodes): void;
    public function prepend(Node|string ...$nodes): void;
    public function replaceChildren(Node|string ...$nodes): void;
    public function querySelector(string $selectors): ?Element;
    public function querySelectorAll(string $selectors): NodeList;
}

interface ChildNode
{
    public function remove(): void;
    public function before(Node|string ...$nodes): void;
    public function after(Node|string ...$nodes): void;
    public function replaceWith(Node|string ...$nodes): void;
}

#[NotSerializable]
final readonly class NamespaceInfo
{
    public ?string $prefix;
    public ?string $namespaceURI;
    public Element $element;

    private function __construct() {}
}

#[NotSerializable]
class Implementation
{
    #[Native]
    public function createDocumentType(
        string $qualifiedName,
        string $publicId,
        string $systemId,
    ): DocumentType {}
    #[Native]
    public function createDocument(
        ?string $namespace,
        string $qualifiedName,
        ?DocumentType $doctype = null,
    ): XMLDocument {}
    #[Native] public function createHTMLDocument(?string $title = null): HTMLDocument {}
}
