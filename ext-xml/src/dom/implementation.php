<?php
// extension: dom

class DOMImplementation
{
    #[Native, TentativeReturnType] public function hasFeature(string $feature, string $version): bool {}
    #[Native] public function createDocumentType(string $qualifiedName, string $publicId = '', string $systemId = '') {}
    #[Native, TentativeReturnType]
    public function createDocument(
        ?string $namespace = null,
        string $qualifiedName = '',
        ?DOMDocumentType $doctype = null,
    ): DOMDocument {}
}
