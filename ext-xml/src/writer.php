<?php
// extension: xmlwriter

#[Native(instance: 'State')]
class XMLWriter
{
    #[Native, TentativeReturnType] public function openUri(string $uri): bool {}
    #[Native] public static function toUri(string $uri): static {}
    #[Native, TentativeReturnType] public function openMemory(): bool {}
    #[Native] public static function toMemory(): static {}
    #[Native] public static function toStream($stream): static {}
    #[Native, TentativeReturnType] public function setIndent(bool $enable): bool {}
    #[Native, TentativeReturnType] public function setIndentString(string $indentation): bool {}
    #[Native, TentativeReturnType] public function startComment(): bool {}
    #[Native, TentativeReturnType] public function endComment(): bool {}
    #[Native, TentativeReturnType] public function startAttribute(string $name): bool {}
    #[Native, TentativeReturnType] public function endAttribute(): bool {}
    #[Native, TentativeReturnType] public function writeAttribute(string $name, string $value): bool {}
    #[Native, TentativeReturnType]
    public function startAttributeNs(?string $prefix, string $name, ?string $namespace): bool {}
    #[Native, TentativeReturnType]
    public function writeAttributeNs(?string $prefix, string $name, ?string $namespace, string $value): bool {}
    #[Native, TentativeReturnType] public function startElement(string $name): bool {}
    #[Native, TentativeReturnType] public function endElement(): bool {}
    #[Native, TentativeReturnType] public function fullEndElement(): bool {}
    #[Native, TentativeReturnType]
    public function startElementNs(?string $prefix, string $name, ?string $namespace): bool {}
    #[Native, TentativeReturnType] public function writeElement(string $name, ?string $content = null): bool {}
    #[Native, TentativeReturnType]
    public function writeElementNs(?string $prefix, string $name, ?string $namespace, ?string $content = null): bool {}
    #[Native, TentativeReturnType] public function startPi(string $target): bool {}
    #[Native, TentativeReturnType] public function endPi(): bool {}
    #[Native, TentativeReturnType] public function writePi(string $target, string $content): bool {}
    #[Native, TentativeReturnType] public function startCdata(): bool {}
    #[Native, TentativeReturnType] public function endCdata(): bool {}
    #[Native, TentativeReturnType] public function writeCdata(string $content): bool {}
    #[Native, TentativeReturnType] public function text(string $content): bool {}
    #[Native, TentativeReturnType] public function writeRaw(string $content): bool {}
    #[Native, TentativeReturnType]
    public function startDocument(
        ?string $version = '1.0',
        ?string $encoding = null,
        ?string $standalone = null,
    ): bool {}
    #[Native, TentativeReturnType] public function endDocument(): bool {}
    #[Native, TentativeReturnType] public function writeComment(string $content): bool {}
    #[Native, TentativeReturnType]
    public function startDtd(string $qualifiedName, ?string $publicId = null, ?string $systemId = null): bool {}
    #[Native, TentativeReturnType] public function endDtd(): bool {}
    #[Native, TentativeReturnType]
    public function writeDtd(
        string $name,
        ?string $publicId = null,
        ?string $systemId = null,
        ?string $content = null,
    ): bool {}
    #[Native, TentativeReturnType] public function startDtdElement(string $qualifiedName): bool {}
    #[Native, TentativeReturnType] public function endDtdElement(): bool {}
    #[Native, TentativeReturnType] public function writeDtdElement(string $name, string $content): bool {}
    #[Native, TentativeReturnType] public function startDtdAttlist(string $name): bool {}
    #[Native, TentativeReturnType] public function endDtdAttlist(): bool {}
    #[Native, TentativeReturnType] public function writeDtdAttlist(string $name, string $content): bool {}
    #[Native, TentativeReturnType] public function startDtdEntity(string $name, bool $isParam): bool {}
    #[Native, TentativeReturnType] public function endDtdEntity(): bool {}
    #[Native, TentativeReturnType]
    public function writeDtdEntity(
        string $name,
        string $content,
        bool $isParam = false,
        ?string $publicId = null,
        ?string $systemId = null,
        ?string $notationData = null,
    ): bool {}
    #[Native, TentativeReturnType] public function outputMemory(bool $flush = true): string {}
    #[Native, TentativeReturnType] public function flush(bool $empty = true): string|int {}
}

/** Sends on what an XMLWriter still has for its stream, when the writer goes. */
#[Native(instance: 'State'), NotSerializable]
final class XMLWriterFlusher
{
    private function __construct() {}

    #[Native] public function __destruct() {}
}

#[Native] function xmlwriter_open_uri(string $uri): XMLWriter|false {}
#[Native] function xmlwriter_open_memory(): XMLWriter|false {}
#[Native(alias: 'XMLWriter::setIndent')]
function xmlwriter_set_indent(XMLWriter $writer, bool $enable): bool {}
#[Native(alias: 'XMLWriter::setIndentString')]
function xmlwriter_set_indent_string(XMLWriter $writer, string $indentation): bool {}
#[Native(alias: 'XMLWriter::startComment')]
function xmlwriter_start_comment(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::endComment')]
function xmlwriter_end_comment(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::startAttribute')]
function xmlwriter_start_attribute(XMLWriter $writer, string $name): bool {}
#[Native(alias: 'XMLWriter::endAttribute')]
function xmlwriter_end_attribute(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::writeAttribute')]
function xmlwriter_write_attribute(XMLWriter $writer, string $name, string $value): bool {}
#[Native(alias: 'XMLWriter::startAttributeNs')]
function xmlwriter_start_attribute_ns(XMLWriter $writer, ?string $prefix, string $name, ?string $namespace): bool {}
#[Native(alias: 'XMLWriter::writeAttributeNs')]
function xmlwriter_write_attribute_ns(
    XMLWriter $writer,
    ?string $prefix,
    string $name,
    ?string $namespace,
    string $value,
): bool {}
#[Native(alias: 'XMLWriter::startElement')]
function xmlwriter_start_element(XMLWriter $writer, string $name): bool {}
#[Native(alias: 'XMLWriter::endElement')]
function xmlwriter_end_element(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::fullEndElement')]
function xmlwriter_full_end_element(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::startElementNs')]
function xmlwriter_start_element_ns(XMLWriter $writer, ?string $prefix, string $name, ?string $namespace): bool {}
#[Native(alias: 'XMLWriter::writeElement')]
function xmlwriter_write_element(XMLWriter $writer, string $name, ?string $content = null): bool {}
#[Native(alias: 'XMLWriter::writeElementNs')]
function xmlwriter_write_element_ns(
    XMLWriter $writer,
    ?string $prefix,
    string $name,
    ?string $namespace,
    ?string $content = null,
): bool {}
#[Native(alias: 'XMLWriter::startPi')]
function xmlwriter_start_pi(XMLWriter $writer, string $target): bool {}
#[Native(alias: 'XMLWriter::endPi')]
function xmlwriter_end_pi(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::writePi')]
function xmlwriter_write_pi(XMLWriter $writer, string $target, string $content): bool {}
#[Native(alias: 'XMLWriter::startCdata')]
function xmlwriter_start_cdata(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::endCdata')]
function xmlwriter_end_cdata(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::writeCdata')]
function xmlwriter_write_cdata(XMLWriter $writer, string $content): bool {}
#[Native(alias: 'XMLWriter::text')]
function xmlwriter_text(XMLWriter $writer, string $content): bool {}
#[Native(alias: 'XMLWriter::writeRaw')]
function xmlwriter_write_raw(XMLWriter $writer, string $content): bool {}
#[Native(alias: 'XMLWriter::startDocument')]
function xmlwriter_start_document(
    XMLWriter $writer,
    ?string $version = '1.0',
    ?string $encoding = null,
    ?string $standalone = null,
): bool {}
#[Native(alias: 'XMLWriter::endDocument')]
function xmlwriter_end_document(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::writeComment')]
function xmlwriter_write_comment(XMLWriter $writer, string $content): bool {}
#[Native(alias: 'XMLWriter::startDtd')]
function xmlwriter_start_dtd(
    XMLWriter $writer,
    string $qualifiedName,
    ?string $publicId = null,
    ?string $systemId = null,
): bool {}
#[Native(alias: 'XMLWriter::endDtd')]
function xmlwriter_end_dtd(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::writeDtd')]
function xmlwriter_write_dtd(
    XMLWriter $writer,
    string $name,
    ?string $publicId = null,
    ?string $systemId = null,
    ?string $content = null,
): bool {}
#[Native(alias: 'XMLWriter::startDtdElement')]
function xmlwriter_start_dtd_element(XMLWriter $writer, string $qualifiedName): bool {}
#[Native(alias: 'XMLWriter::endDtdElement')]
function xmlwriter_end_dtd_element(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::writeDtdElement')]
function xmlwriter_write_dtd_element(XMLWriter $writer, string $name, string $content): bool {}
#[Native(alias: 'XMLWriter::startDtdAttlist')]
function xmlwriter_start_dtd_attlist(XMLWriter $writer, string $name): bool {}
#[Native(alias: 'XMLWriter::endDtdAttlist')]
function xmlwriter_end_dtd_attlist(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::writeDtdAttlist')]
function xmlwriter_write_dtd_attlist(XMLWriter $writer, string $name, string $content): bool {}
#[Native(alias: 'XMLWriter::startDtdEntity')]
function xmlwriter_start_dtd_entity(XMLWriter $writer, string $name, bool $isParam): bool {}
#[Native(alias: 'XMLWriter::endDtdEntity')]
function xmlwriter_end_dtd_entity(XMLWriter $writer): bool {}
#[Native(alias: 'XMLWriter::writeDtdEntity')]
function xmlwriter_write_dtd_entity(
    XMLWriter $writer,
    string $name,
    string $content,
    bool $isParam = false,
    ?string $publicId = null,
    ?string $systemId = null,
    ?string $notationData = null,
): bool {}
#[Native(alias: 'XMLWriter::outputMemory')]
function xmlwriter_output_memory(XMLWriter $writer, bool $flush = true): string {}
#[Native(alias: 'XMLWriter::flush')]
function xmlwriter_flush(XMLWriter $writer, bool $empty = true): string|int {}
