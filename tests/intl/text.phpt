--TEST--
Transliterator, IntlChar and UConverter
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
class Marking extends UConverter {
    function toUCallback($reason, $source, $units, &$error): array|string|int|null { $error = 0; return $reason < 3 ? [0x3C, bin2hex($units), '>'] : null; }
    function fromUCallback($reason, $source, $code, &$error): array|string|int|null { $error = 0; return $reason < 3 ? "&#$code;" : null; }
}
check(
    fn () => [transliterator_transliterate('Any-Latin; Latin-ASCII; Lower', 'Привет Ελλάς'), strlen(Transliterator::create('Any-Name')->transliterate('abcdef'))],
    fn () => [$rules = Transliterator::createFromRules('a <> b;'), $rules->transliterate('aaaa', 1, 3), ($greek = Transliterator::create('Latin-Greek'))->createInverse()->id, (clone $greek)->id, in_array('Any-Hex', Transliterator::listIDs())],
    fn () => Transliterator::create('nope'),
    fn () => Transliterator::createFromRules('a > b; $x > ;;['),
    fn () => Transliterator::create('Lower')->transliterate('a', 5),
    fn () => [IntlChar::chr(0x1F600), IntlChar::ord('é'), IntlChar::charName('é'), IntlChar::charFromName('SNOWMAN'), IntlChar::toupper('é'), IntlChar::toupper(0xE9), IntlChar::charMirror('('), bin2hex(IntlChar::chr(0xD800))],
    fn () => [IntlChar::isalpha('é'), IntlChar::isdigit('x'), IntlChar::charType('A'), IntlChar::getNumericValue('½'), IntlChar::digit('f', 16), IntlChar::charAge('€'), IntlChar::getBlockCode('я') === IntlChar::BLOCK_CODE_CYRILLIC, IntlChar::getCombiningClass(0x301)],
    fn () => [IntlChar::getPropertyName(IntlChar::PROPERTY_SCRIPT), IntlChar::getPropertyValueName(IntlChar::PROPERTY_SCRIPT, IntlChar::getIntPropertyValue('я', IntlChar::PROPERTY_SCRIPT)), IntlChar::getFC_NFKC_Closure('℡'), IntlChar::PROPERTY_BINARY_LIMIT > 60],
    fn () => IntlChar::enumCharNames('a', 'c', fn (...$arguments) => print(json_encode($arguments))),
    fn () => IntlChar::ord('ab'),
    fn () => IntlChar::digit('x'),
    fn () => [bin2hex(UConverter::transcode('é€', 'utf-16be', 'utf-8')), UConverter::transcode("é€\xff", 'ascii', 'utf-8', ['to_subst' => '?'])],
    fn () => [$latin = new UConverter('utf-8', 'latin1'), $latin->convert("\xe9"), bin2hex($latin->convert('é', true)), $latin->getSourceEncoding(), $latin->getSourceType(), $latin->getSubstChars()],
    fn () => new Marking('ascii', 'utf-8')->convert("a\xffé😀b"),
    fn () => [UConverter::reasonText(1), in_array('latin1', UConverter::getAliases('ISO-8859-1')), in_array('MIME', UConverter::getStandards())],
    fn () => new UConverter('nope'),
);
--EXPECT--
["privet ellas",144]
[{"id":"RulesTransPHP"},"abba","Greek-Latin","Latin-Greek",true]
[null,"Transliterator::create(): unable to open ICU transliterator with id \"nope\": U_INVALID_ID"]
[null,"Transliterator::createFromRules(): unable to create ICU transliterator from rules (parse error at offset 7, after \"a > b; \", before or at \"$x > ;;[\"): U_UNDEFINED_VARIABLE"]
[false,"Transliterator::transliterate(): Neither \"start\" nor the \"end\" arguments can exceed the number of UTF-16 code units (in this case, 1): U_ILLEGAL_ARGUMENT_ERROR"]
["\ud83d\ude00",233,"LATIN SMALL LETTER E WITH ACUTE",9731,"\u00c9",201,")","eda080"]
[true,false,1,0.5,15,[2,1,0,0],true,230]
["Script","Cyrillic","tel",true]
[97,0,"LATIN SMALL LETTER A"][98,0,"LATIN SMALL LETTER B"]true
[null,"IntlChar::ord(): Passing a UTF-8 character for codepoint requires a string which is exactly one UTF-8 codepoint long.: U_ILLEGAL_ARGUMENT_ERROR"]
[false,"IntlChar::digit(): Invalid digit: U_ILLEGAL_ARGUMENT_ERROR"]
["00e920ac","???"]
[{},"\u00e9","e9","ISO-8859-1",3,"\u001a"]
"a<ff>&#233;&#128512;b"
["REASON_ILLEGAL",true,true]
IntlException: UConverter::__construct(): returned error 4: U_FILE_ACCESS_ERROR
