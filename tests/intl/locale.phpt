--TEST--
Locale takes identifiers apart, and puts them together
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
Locale::setDefault('fr_CA');
check(
    fn () => [Locale::getDefault(), Locale::getPrimaryLanguage(''), locale_get_region('sr-Latn-RS'), Locale::getScript('sr-Latn-RS'), Locale::getScript('i-klingon')],
    fn () => array_map(locale_parse(...), ['i-klingon', 'sl-Latn-IT-nedis-a-foo-x-prv1-prv2', 'x-foo', 'en_US_POSIX', 'de-CH-1901-1996', 'de_DE@currency=EUR', 'i-foo', 'zh-Hant']),
    fn () => [Locale::getAllVariants('art-lojban'), Locale::getAllVariants('sl_IT_nedis_ROJAZ_1901'), Locale::getAllVariants('de')],
    fn () => [Locale::getKeywords('de'), Locale::getKeywords('de@currency=EUR;collation=phonebook')],
    fn () => [Locale::getDisplayName('de_CH', 'en'), Locale::getDisplayRegion('de_CH'), Locale::getDisplayLanguage('i-klingon', 'en'), Locale::getDisplayScript('i-klingon'), Locale::getDisplayVariant('de_1901', 'en')],
    fn () => locale_compose(['language' => 'en', 'extlang' => ['a', 'b'], 'variant0' => 'v', 'variant1' => 'w', 'private' => ['p', 'q'], 'script' => 'Latn']),
    fn () => [locale_compose([]), locale_compose(['grandfathered' => 'i-ami', 'language' => 'x'])],
    fn () => locale_compose(['region' => 'x']),
    fn () => locale_compose(['language' => 1]),
    fn () => [Locale::filterMatches('de-DE-1996', 'de_de'), Locale::filterMatches('de-DEVA', 'de-DE'), Locale::filterMatches('x', '*'), Locale::filterMatches('de@a=b', 'de', true)],
    fn () => [Locale::lookup(['de-DE', 'fr'], 'de-DE-1996-x-a'), Locale::lookup(['de-DE'], 'de-DE-1996', true), Locale::lookup(['fr'], 'de', false, 'en'), Locale::lookup(['fr'], 'de')],
    fn () => [Locale::canonicalize('EN-us.utf8'), Locale::acceptFromHttp('xx, de-AT;q=0.8, en;q=0.5'), Locale::acceptFromHttp('xx')],
    fn () => [Locale::isRightToLeft('ar'), Locale::addLikelySubtags('zh_TW'), Locale::minimizeSubtags('en_Latn_US')],
    fn () => Locale::canonicalize(str_repeat('a', 200)),
    fn () => Locale::getRegion("a\0b"),
);
--EXPECT--
["fr_CA","fr","RS","Latn",null]
[{"grandfathered":"i-klingon"},{"language":"sl","script":"Latn","region":"IT","variant0":"NEDIS","private0":"prv1","private1":"prv2"},{"private0":"foo"},{"language":"en","region":"US","variant0":"POSIX"},{"language":"de","region":"CH","variant0":"1901","variant1":"1996"},{"language":"de","region":"DE"},[],{"language":"zh","script":"Hant"}]
[[],["NEDIS","ROJAZ","1901"],[]]
[null,{"collation":"phonebook","currency":"EUR"}]
["German (Switzerland)","Suisse","Klingon",false,"Traditional German orthography"]
"en_a_b_Latn_v_w_x_p_q"
[false,"i-ami"]
ValueError: locale_compose(): Argument #1 ($subtags) must contain a "language" key
[false,"locale_compose(): parameter array element is not a string: U_ILLEGAL_ARGUMENT_ERROR"]
[true,false,true,true]
["de-DE","de_de","en",""]
["en_US","de_AT",false]
[true,"zh_Hant_TW","en"]
[null,"Locale::canonicalize(): Locale string too long, should be no longer than 156 characters: U_ILLEGAL_ARGUMENT_ERROR"]
ValueError: Locale::getRegion(): Argument #1 ($locale) must not contain any null bytes
