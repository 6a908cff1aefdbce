<?php
// extension: dom

#[Native(instance: 'XPath'), NotSerializable]
class DOMXPath
{
    public DOMDocument $document { #[Native] get {} }
    public bool $registerNodeNamespaces { #[Native] get {} #[Native] set {} }

    #[Native] public function __construct(DOMDocument $document, bool $registerNodeNS = true) {}
    #[Native, TentativeReturnType]
    public function evaluate(string $expression, ?DOMNode $contextNode = null, bool $registerNodeNS = true): mixed {}
    #[Native, TentativeReturnType]
    public function query(string $expression, ?DOMNode $contextNode = null, bool $registerNodeNS = true): mixed {}
    #[Native, TentativeReturnType] public function registerNamespace(string $prefix, string $namespace): bool {}
    #[Native, TentativeReturnType] public function registerPhpFunctions(array|string|null $restrict = null): void {}
    #[Native] public function registerPhpFunctionNS(string $namespaceURI, string $name, callable $callable): void {}
    #[Native] public static function quote(string $str): string {}
    #[Native] public function __debugInfo() {}
}
