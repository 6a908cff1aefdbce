--TEST--
MessageFormatter fills patterns in, and reads them back
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
$fill = fn (string $pattern, array $values, string $locale = 'en') => MessageFormatter::formatMessage($locale, $pattern, $values);
check(
    fn () => $fill('{0} {1} {a} {2} {9}', [1234.5, true, 'a' => 'x', 2 => null]),
    fn () => $fill('{0,number,integer} {1,spellout} {2,ordinal} {3,duration} {4,number,percent} {5,number,::currency/EUR} {6,number,#,##0.00} {7, number}', [1.7, 2.5, 3, 4000, .5, 3, 1e4, '12.5']),
    fn () => $fill('{0,date} | {0,date,full} | {0,date,::yMMM} | {0,time,HH:mm} | {1,date,short}', [86400, new DateTime('2020-02-03')]),
    fn () => array_map(fn ($n) => $fill('{n, plural, offset:1 =0 {none} =1 {{who}} one {{who} and # other} other {{who} and # others}}', ['n' => $n, 'who' => 'Al']), [0, 1, 2, 1500]),
    fn () => array_map(fn ($n) => $fill('{0,plural,one{# дом}few{# дома}many{# домов}other{# дома}}', [$n], 'ru'), [1, 3, 5, 1.5]),
    fn () => array_map(fn ($n) => $fill('{0,selectordinal,one{#st}two{#nd}few{#rd}other{#th}}', [$n]), [1, 22, 13]),
    fn () => array_map(fn ($g) => $fill('{g,select,f{her #}other{their}}', ['g' => $g]), ['f', 'x']),
    fn () => array_map(fn ($n) => $fill('{0,choice,0#none|1#one|1<{0,number} items}', [$n]), [-1, 1, 1.5, 2000]),
    fn () => $fill("It's '{'quoted'}' '' '{0}''s' } {0,plural,other{'#' #}}", [2]),
    fn () => $fill('{n} {n,plural,one{file}other{files}}', ['n' => 1200]),
    fn () => $fill('{n,plural,one{one}other{{n,number,0.0} many}}', ['n' => 1]),
    fn () => $fill('{a b}', []),
    fn () => $fill('{0}', [-1 => 1]),
    fn () => $fill('{0}', [5 => []]),
    fn () => new MessageFormatter('en', '{0'),
    fn () => MessageFormatter::create('en', '{0,foo}'),
    fn () => MessageFormatter::create('en', '{0,plural,one{a}}'),
    fn () => MessageFormatter::create('en', '{01}'),
    fn () => MessageFormatter::create('en', ''),
    fn () => [$format = msgfmt_create('de', '{0}'), $format->setPattern('{0,number}!'), (clone $format)->format([1.5]), $format->getPattern(), $format->getLocale()],
    fn () => MessageFormatter::parseMessage('en', '{0,number} and {1} x {3,number,integer}', '1,234.5 and foo x 7'),
    fn () => MessageFormatter::parseMessage('en', '{a} x', 'foo x'),
    fn () => MessageFormatter::parseMessage('en', '{0} x', 'foo y'),
);
--EXPECT--
"1234.5 1 x  {9}"
"1 two point five 3rd 1:06:40 50% \u20ac3.00 10,000.00 12.5"
"Jan 2, 1970 | Friday, January 2, 1970 | Jan 1970 | 00:00 | 2/3/20"
["none","Al","Al and 1 other","Al and 1,499 others"]
["1 \u0434\u043e\u043c","3 \u0434\u043e\u043c\u0430","5 \u0434\u043e\u043c\u043e\u0432","1,5 \u0434\u043e\u043c\u0430"]
["1st","22nd","13th"]
["her #","their"]
["none","one","1.5 items","2,000 items"]
"It's {quoted} ' {0}'s } # 2"
[false,"MessageFormatter::formatMessage(): Inconsistent types declared for an argument: U_ARGUMENT_TYPE_MISMATCH"]
"1.0 many"
[false,"MessageFormatter::formatMessage(): pattern syntax error (parse error at offset 1, after \"{\", before or at \"a b}\"): U_PATTERN_SYNTAX_ERROR"]
[false,"MessageFormatter::formatMessage(): Found negative or too large array key: U_ILLEGAL_ARGUMENT_ERROR"]
[false,"MessageFormatter::formatMessage(): No strategy to convert the value given for the argument with key '5' is available: U_ILLEGAL_ARGUMENT_ERROR"]
IntlException: MessageFormatter::__construct(): message formatter creation failed
[null,"MessageFormatter::create(): message formatter creation failed: U_ILLEGAL_ARGUMENT_ERROR"]
[null,"MessageFormatter::create(): message formatter creation failed: U_DEFAULT_KEYWORD_MISSING"]
[null,"MessageFormatter::create(): pattern syntax error (parse error at offset 1, after \"{\", before or at \"01}\"): U_PATTERN_SYNTAX_ERROR"]
[null,"MessageFormatter::create(): message formatter creation failed: U_ILLEGAL_ARGUMENT_ERROR"]
[{},true,"1,5!","{0,number}!","de"]
[1234.5,"foo",0,7]
[false,"MessageFormatter::parseMessage(): Parsing failed: U_ARGUMENT_TYPE_MISMATCH"]
[false,"MessageFormatter::parseMessage(): Parsing failed: U_MESSAGE_PARSE_ERROR"]
