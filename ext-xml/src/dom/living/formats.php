<?php
// extension: dom

namespace Dom;

#[Native(instance: 'Wrapper')]
final class HTMLDocument extends Document
{
    #[Native] public static function createEmpty(string $encoding = 'UTF-8'): HTMLDocument {}
    #[Native]
    public static function createFromFile(
        string $path,
        int $options = 0,
        ?string $overrideEncoding = null,
    ): HTMLDocument {}
    #[Native]
    public static function createFromString(
        string $source,
        int $options = 0,
        ?string $overrideEncoding = null,
    ): HTMLDocument {}
    #[Native] public function saveXml(?Node $node = null, int $options = 0): string|false {}
    #[Native] public function saveXmlFile(string $filename, int $options = 0): int|false {}
    #[Native] public function saveHtml(?Node $node = null): string {}
    #[Native] public function saveHtmlFile(string $filename): int|false {}
}

#[Native(instance: 'Wrapper')]
final class XMLDocument extends Document
{
    public string $xmlEncoding { #[Native] get {} }
    public bool $xmlStandalone { #[Native] get {} #[Native] set {} }
    public string $xmlVersion { #[Native] get {} #[Native] set {} }
    public bool $formatOutput { #[Native] get {} #[Native] set {} }

    #[Native] public static function createEmpty(string $version = '1.0', string $encoding = 'UTF-8'): XMLDocument {}
    #[Native]
    public static function createFromFile(
        string $path,
        int $options = 0,
        ?string $overrideEncoding = null,
    ): XMLDocument {}
    #[Native]
    public static function createFromString(
        string $source,
        int $options = 0,
        ?string $overrideEncoding = null,
    ): XMLDocument {}
    #[Native] public function createEntityReference(string $name): EntityReference {}
    #[Native] public function validate(): bool {}
    #[Native] public function xinclude(int $options = 0): int {}
    #[Native] public function saveXml(?Node $node = null, int $options = 0): string|false {}
    #[Native] public function saveXmlFile(string $filename, int $options = 0): int|false {}
}
