<?php
// extension: dom

namespace Dom;

#[Native(instance: 'XPath'), NotSerializable]
final class XPath
{
    public Document $document { #[Native] get {} }
    public bool $registerNodeNamespaces { #[Native] get {} #[Native] set {} }

    #[Native] public function __construct(Document $document, bool $registerNodeNS = true) {}
    #[Native]
    public function evaluate(
        string $expression,
        ?Node $contextNode = null,
        bool $registerNodeNS = true,
    ): NodeList|string|float|bool|null {}
    #[Native]
    public function query(
        string $expression,
        ?Node $contextNode = null,
        bool $registerNodeNS = true,
    ): NodeList {}
    #[Native] public function registerNamespace(string $prefix, string $namespace): bool {}
    #[Native] public function registerPhpFunctions(array|string|null $restrict = null): void {}
    #[Native] public function registerPhpFunctionNS(string $namespaceURI, string $name, callable $callable): void {}
    #[Native] public static function quote(string $str): string {}
    #[Native] public function __debugInfo() {}
}
