<?php
// extension: SimpleXML

#[Native]
function simplexml_load_file(
    string $filename,
    ?string $class_name = 'SimpleXMLElement',
    int $options = 0,
    string $namespace_or_prefix = '',
    bool $is_prefix = false,
): SimpleXMLElement|false {}
#[Native]
function simplexml_load_string(
    string $data,
    ?string $class_name = 'SimpleXMLElement',
    int $options = 0,
    string $namespace_or_prefix = '',
    bool $is_prefix = false,
): SimpleXMLElement|false {}
#[Native] function simplexml_import_dom(object $node, ?string $class_name = 'SimpleXMLElement'): ?SimpleXMLElement {}

#[Native(instance: 'Selection'), NotSerializable]
class SimpleXMLElement implements Stringable, Countable, RecursiveIterator
{
    #[Native, TentativeReturnType] public function xpath(string $expression): array|false|null {}
    #[Native, TentativeReturnType] public function registerXPathNamespace(string $prefix, string $namespace): bool {}
    #[Native, TentativeReturnType] public function asXML(?string $filename = null): string|bool {}
    #[Native, TentativeReturnType] public function saveXML(?string $filename = null): string|bool {}
    #[Native, TentativeReturnType] public function getNamespaces(bool $recursive = false): array {}
    #[Native, TentativeReturnType]
    public function getDocNamespaces(bool $recursive = false, bool $fromRoot = true): array|false {}
    #[Native, TentativeReturnType]
    public function children(?string $namespaceOrPrefix = null, bool $isPrefix = false): ?SimpleXMLElement {}
    #[Native, TentativeReturnType]
    public function attributes(?string $namespaceOrPrefix = null, bool $isPrefix = false): ?SimpleXMLElement {}
    #[Native]
    public function __construct(
        string $data,
        int $options = 0,
        bool $dataIsURL = false,
        string $namespaceOrPrefix = '',
        bool $isPrefix = false,
    ) {}
    #[Native, TentativeReturnType]
    public function addChild(
        string $qualifiedName,
        ?string $value = null,
        ?string $namespace = null,
    ): ?SimpleXMLElement {}
    #[Native, TentativeReturnType]
    public function addAttribute(string $qualifiedName, string $value, ?string $namespace = null): void {}
    #[Native, TentativeReturnType] public function getName(): string {}
    #[Native] public function __toString(): string {}
    #[Native] public function __debugInfo(): ?array {}
    #[Native, TentativeReturnType] public function count(): int {}
    #[Native, TentativeReturnType] public function rewind(): void {}
    #[Native, TentativeReturnType] public function valid(): bool {}
    #[Native, TentativeReturnType] public function current(): SimpleXMLElement {}
    #[Native, TentativeReturnType] public function key(): string {}
    #[Native, TentativeReturnType] public function next(): void {}
    #[Native, TentativeReturnType] public function hasChildren(): bool {}
    #[Native, TentativeReturnType] public function getChildren(): ?SimpleXMLElement {}

    #[Native] public function __get(string $name) {}
    #[Native] public function __set(string $name, mixed $value) {}
    #[Native] public function __isset(string $name) {}
    #[Native] public function __unset(string $name) {}
    #[Native] private function __toNumber(): int|float {}
    #[Native] private function __empty(string $name): bool {}
    #[Native] private function __properties(): array {}
    #[Native] private function __offsetGet(mixed $offset): mixed {}
    #[Native] private function __offsetSet(mixed $offset, mixed $value): void {}
    #[Native] private function __offsetExists(mixed $offset): bool {}
    #[Native] private function __offsetUnset(mixed $offset): void {}
    #[Native] private function __offsetEmpty(mixed $offset): bool {}

    private static function __operate(string $operator, mixed $left, mixed $right): int|float|null
    {
        if ($operator === '<=>') {
            return null;
        }
        $left = $left instanceof self ? $left->__toNumber() : $left;
        $right = $right instanceof self ? $right->__toNumber() : $right;
        return match ($operator) {
            '+' => $left + $right,
            '-' => $left - $right,
            '*' => $left * $right,
            '/' => $left / $right,
            '%' => $left % $right,
            '**' => $left ** $right,
            '<<' => $left << $right,
            '>>' => $left >> $right,
            '&' => $left & $right,
            '|' => $left | $right,
            '^' => $left ^ $right,
        };
    }
}

class SimpleXMLIterator extends SimpleXMLElement
{
}
