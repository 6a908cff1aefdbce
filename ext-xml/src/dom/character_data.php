<?php
// extension: dom

#[Native(instance: 'Wrapper')]
class DOMCharacterData extends DOMNode implements DOMChildNode
{
    public string $data { #[Native] get {} #[Native] set {} }
    public int $length { #[Native] get {} }
    public ?DOMElement $previousElementSibling { #[Native] get {} }
    public ?DOMElement $nextElementSibling { #[Native] get {} }

    #[Native, TentativeReturnType] public function appendData(string $data): true {}
    #[Native] public function substringData(int $offset, int $count) {}
    #[Native, TentativeReturnType] public function insertData(int $offset, string $data): bool {}
    #[Native, TentativeReturnType] public function deleteData(int $offset, int $count): bool {}
    #[Native, TentativeReturnType] public function replaceData(int $offset, int $count, string $data): bool {}
    #[Native] public function replaceWith(...$nodes): void {}
    #[Native] public function remove(): void {}
    #[Native] public function before(...$nodes): void {}
    #[Native] public function after(...$nodes): void {}
}

#[Native(instance: 'Wrapper')]
class DOMText extends DOMCharacterData
{
    public string $wholeText { #[Native] get {} }

    #[Native] public function __construct(string $data = '') {}
    #[Native, TentativeReturnType] public function isWhitespaceInElementContent(): bool {}
    #[Native, TentativeReturnType] public function isElementContentWhitespace(): bool {}
    #[Native] public function splitText(int $offset) {}
}

#[Native(instance: 'Wrapper')]
class DOMComment extends DOMCharacterData
{
    #[Native] public function __construct(string $data = '') {}
}

#[Native(instance: 'Wrapper')]
class DOMCdataSection extends DOMText
{
    #[Native] public function __construct(string $data) {}
}

#[Native(instance: 'Wrapper')]
class DOMProcessingInstruction extends DOMNode
{
    public string $target { #[Native] get {} }
    public string $data { #[Native] get {} #[Native] set {} }

    #[Native] public function __construct(string $name, string $value = '') {}
}
