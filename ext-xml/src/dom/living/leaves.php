<?php
// extension: dom

namespace Dom;

#[Native(instance: 'Wrapper')]
class CharacterData extends Node implements ChildNode
{
    public ?Element $previousElementSibling { #[Native] get {} }
    public ?Element $nextElementSibling { #[Native] get {} }
    public string $data { #[Native] get {} #[Native] set {} }
    public int $length { #[Native] get {} }

    #[Native] public function substringData(int $offset, int $count): string {}
    #[Native] public function appendData(string $data): void {}
    #[Native] public function insertData(int $offset, string $data): void {}
    #[Native] public function deleteData(int $offset, int $count): void {}
    #[Native] public function replaceData(int $offset, int $count, string $data): void {}
    #[Native] public function remove(): void {}
    #[Native] public function before(Node|string ...$nodes): void {}
    #[Native] public function after(Node|string ...$nodes): void {}
    #[Native] public function replaceWith(Node|string ...$nodes): void {}
}

#[Native(instance: 'Wrapper')]
class Text extends CharacterData
{
    public string $wholeText { #[Native] get {} }

    #[Native] public function splitText(int $offset): Text {}
}

class CDATASection extends Text {}

class Comment extends CharacterData {}

#[Native(instance: 'Wrapper')]
class ProcessingInstruction extends CharacterData
{
    public string $target { #[Native] get {} }
}

#[Native(instance: 'Wrapper')]
class DocumentType extends Node implements ChildNode
{
    public string $name { #[Native] get {} }
    public DtdNamedNodeMap $entities { #[Native] get {} }
    public DtdNamedNodeMap $notations { #[Native] get {} }
    public string $publicId { #[Native] get {} }
    public string $systemId { #[Native] get {} }
    public ?string $internalSubset { #[Native] get {} }

    #[Native] public function remove(): void {}
    #[Native] public function before(Node|string ...$nodes): void {}
    #[Native] public function after(Node|string ...$nodes): void {}
    #[Native] public function replaceWith(Node|string ...$nodes): void {}
}

#[Native(instance: 'Wrapper')]
class Notation extends Node
{
    public string $publicId { #[Native] get {} }
    public string $systemId { #[Native] get {} }
}

#[Native(instance: 'Wrapper')]
class Entity extends Node
{
    public ?string $publicId { #[Native] get {} }
    public ?string $systemId { #[Native] get {} }
    public ?string $notationName { #[Native] get {} }
}

class EntityReference extends Node {}
