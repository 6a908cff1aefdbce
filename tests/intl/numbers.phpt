--TEST--
NumberFormatter formats and parses
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
$german = new NumberFormatter('de_DE', NumberFormatter::DECIMAL);
check(
    fn () => array_map(fn ($style) => numfmt_create('en_US', $style)->format(1234.567), [1, 2, 3, 4, 5, 6, 14]),
    fn () => [$german->format(PHP_INT_MAX), $german->format(1.9, NumberFormatter::TYPE_INT32), $german->format(-INF), $german->getLocale(1), $german->getPattern()],
    fn () => [$german->parse('1.234,5x', offset: $offset), $offset, $german->parse('12,9', NumberFormatter::TYPE_INT64)],
    fn () => $german->parse('x'),
    fn () => [$money = new NumberFormatter('en_GB', NumberFormatter::CURRENCY), $money->formatCurrency(3.5, 'JPY'), $money->parseCurrency('€7.25', $currency), $currency],
    fn () => [$copy = clone $german, $copy->setSymbol(NumberFormatter::GROUPING_SEPARATOR_SYMBOL, "'"), $copy->setAttribute(NumberFormatter::FRACTION_DIGITS, 2), $copy->format(12345), $german->format(12345)],
    fn () => [$copy = clone $german, $copy->setAttribute(12, 0.25), $copy->getAttribute(12), $copy->setTextAttribute(2, 'minus '), $copy->getTextAttribute(2), $copy->format(-1.3), $copy->getSymbol(0)],
    fn () => new NumberFormatter('en', NumberFormatter::PATTERN_DECIMAL, '#,##,##0.0;(#)')->format(-12345678),
    fn () => [$german->setPattern('#.#.#'), $german->getErrorCode(), normalizer_normalize('')],
    fn () => $german->getAttribute(99),
    fn () => $german->getSymbol(99),
    fn () => numfmt_format($german, 1, 4),
    fn () => new NumberFormatter('xx', 1),
    fn () => new NumberFormatter('en', 99),
    fn () => NumberFormatter::create('en', 99),
);
--EXPECT--
["1,234.567","$1,234.57","123,457%","1.234567E3","one thousand two hundred thirty-four point five six seven","1,235th","1.2K"]
["9.223.372.036.854.775.807","1","-\u221e","de_DE","#,##0.###"]
[1234.5,7,12]
[false,"NumberFormatter::parse(): Number parsing failed: U_PARSE_ERROR"]
[{},"JP\u00a54",7.25,"EUR"]
[{},true,true,"12'345,00","12.345"]
[{},true,0.25,true,"minus ","minus 1,25",","]
"(1,23,45,678.0)"
[false,65555,""]
[false,"NumberFormatter::getAttribute(): Error getting attribute value: U_UNSUPPORTED_ERROR"]
[false,"NumberFormatter::getSymbol(): invalid symbol value: U_ILLEGAL_ARGUMENT_ERROR"]
ValueError: numfmt_format(): Argument #3 ($type) cannot be NumberFormatter::TYPE_CURRENCY constant, use numfmt_format_currency() function instead
ValueError: NumberFormatter::__construct(): Argument #1 ($locale) "xx" is invalid
IntlException: NumberFormatter::__construct(): number formatter creation failed
[null,"NumberFormatter::create(): number formatter creation failed: U_UNSUPPORTED_ERROR"]
