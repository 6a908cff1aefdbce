<?php
// extension: dom

#[Native(instance: 'Wrapper')]
class DOMDocumentType extends DOMNode
{
    public string $name { #[Native] get {} }
    public DOMNamedNodeMap $entities { #[Native] get {} }
    public DOMNamedNodeMap $notations { #[Native] get {} }
    public string $publicId { #[Native] get {} }
    public string $systemId { #[Native] get {} }
    public ?string $internalSubset { #[Native] get {} }
}

#[Native(instance: 'Wrapper')]
class DOMNotation extends DOMNode
{
    public string $publicId { #[Native] get {} }
    public string $systemId { #[Native] get {} }
}

#[Native(instance: 'Wrapper')]
class DOMEntity extends DOMNode
{
    public ?string $publicId { #[Native] get {} }
    public ?string $systemId { #[Native] get {} }
    public ?string $notationName { #[Native] get {} }
    public ?string $actualEncoding { #[Native] get {} }
    public ?string $encoding { #[Native] get {} }
    public ?string $version { #[Native] get {} }
}

#[Native(instance: 'Wrapper')]
class DOMEntityReference extends DOMNode
{
    #[Native] public function __construct(string $name) {}
}
