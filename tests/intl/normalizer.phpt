--TEST--
Normalizer and international domain names
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
check(
    fn () => array_map(fn ($form) => Normalizer::normalize("Å\u{FB01}e\u{301}", $form), [4, 8, 16, 32, 48]),
    fn () => [normalizer_is_normalized("e\u{301}"), normalizer_is_normalized("e\u{301}", Normalizer::FORM_D), normalizer_normalize('')],
    fn () => strlen(Normalizer::normalize(str_repeat('é', 500), Normalizer::NFD)),
    fn () => Normalizer::normalize("\xff"),
    fn () => Normalizer::normalize('a', 1),
    fn () => [Normalizer::getRawDecomposition('é'), Normalizer::getRawDecomposition('a'), Normalizer::getRawDecomposition("\u{FB01}", Normalizer::FORM_KC)],
    fn () => Normalizer::getRawDecomposition('ab'),
    fn () => [idn_to_ascii('Bücher.example'), idn_to_utf8('xn--bcher-kva.example'), idn_to_ascii('faß.de', IDNA_NONTRANSITIONAL_TO_ASCII)],
    fn () => [idn_to_ascii('-a.é', idna_info: $info), $info],
    fn () => idn_to_ascii(str_repeat('a', 300)),
    fn () => idn_to_ascii(''),
    fn () => [intl_error_name(U_PARSE_ERROR), intl_is_failure(U_USING_DEFAULT_WARNING), intl_get_error_message()],
    fn () => [ini_set('intl.use_exceptions', 1), Normalizer::normalize("\xff")],
);
--EXPECT--
["A\u030a\ufb01e\u0301","A\u030afie\u0301","\u00c5\ufb01\u00e9","\u00c5fi\u00e9","\u00e5fi\u00e9"]
[false,true,""]
1500
[false,"Normalizer::normalize(): Error converting input string to UTF-16: U_INVALID_CHAR_FOUND"]
ValueError: Normalizer::normalize(): Argument #2 ($form) must be a a valid normalization form
["e\u0301",null,"fi"]
[null,"Normalizer::getRawDecomposition(): Input string must be exactly one UTF-8 encoded code point long.: U_ILLEGAL_ARGUMENT_ERROR"]
["xn--bcher-kva.example","b\u00fccher.example","xn--fa-hia.de"]
[false,{"result":"-a.xn--9ca","isTransitionalDifferent":false,"errors":8}]
false
ValueError: idn_to_ascii(): Argument #1 ($domain) must not be empty
["U_PARSE_ERROR",false,"U_ZERO_ERROR"]
IntlException: Normalizer::normalize(): Error converting input string to UTF-16
