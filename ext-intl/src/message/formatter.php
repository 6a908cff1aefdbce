<?php
// extension: intl

#[Native(instance: 'State'), NotSerializable]
class MessageFormatter
{
    #[Native] public function __construct(string $locale, string $pattern) {}
    #[Native, TentativeReturnType] public static function create(string $locale, string $pattern): ?MessageFormatter {}
    #[Native, TentativeReturnType] public function format(array $values): string|false {}
    #[Native, TentativeReturnType]
    public static function formatMessage(string $locale, string $pattern, array $values): string|false {}
    #[Native, TentativeReturnType] public function parse(string $string): array|false {}
    #[Native, TentativeReturnType]
    public static function parseMessage(string $locale, string $pattern, string $message): array|false {}
    #[Native, TentativeReturnType] public function setPattern(string $pattern): bool {}
    #[Native, TentativeReturnType] public function getPattern(): string|false {}
    #[Native, TentativeReturnType] public function getLocale(): string {}
    #[Native, TentativeReturnType] public function getErrorCode(): int {}
    #[Native, TentativeReturnType] public function getErrorMessage(): string {}
}

#[Native(alias: 'MessageFormatter::create')]
function msgfmt_create(string $locale, string $pattern): ?MessageFormatter {}
#[Native(alias: 'MessageFormatter::format')]
function msgfmt_format(MessageFormatter $formatter, array $values): string|false {}
#[Native(alias: 'MessageFormatter::formatMessage')]
function msgfmt_format_message(string $locale, string $pattern, array $values): string|false {}
#[Native(alias: 'MessageFormatter::parse')]
function msgfmt_parse(MessageFormatter $formatter, string $string): array|false {}
#[Native(alias: 'MessageFormatter::parseMessage')]
function msgfmt_parse_message(string $locale, string $pattern, string $message): array|false {}
#[Native(alias: 'MessageFormatter::setPattern')]
function msgfmt_set_pattern(MessageFormatter $formatter, string $pattern): bool {}
#[Native(alias: 'MessageFormatter::getPattern')]
function msgfmt_get_pattern(MessageFormatter $formatter): string|false {}
#[Native(alias: 'MessageFormatter::getLocale')] function msgfmt_get_locale(MessageFormatter $formatter): string {}
#[Native(alias: 'MessageFormatter::getErrorCode')] function msgfmt_get_error_code(MessageFormatter $formatter): int {}
#[Native(alias: 'MessageFormatter::getErrorMessage')]
function msgfmt_get_error_message(MessageFormatter $formatter): string {}
