--TEST--
Collator sorts by a language's rules
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
$sorted = function (string $locale, array $words, string $method = 'sort', ...$flags) { new Collator($locale)->$method($words, ...$flags); return $words; };
check(
    fn () => [$sorted('de', ['z', 'ä', 'B', 'a']), $sorted('sv', ['z', 'ä', 'B', 'a'], 'sortWithSortKeys')],
    fn () => array_map(fn ($flags) => $sorted('en', ['10', 9, '2.5', '1e1', 100], 'asort', $flags), [0, 1, 2]),
    fn () => $sorted('en', ['b', '10', 'A', '9', 'a']),
    fn () => [$collator = collator_create('en_US'), $collator->compare('a', 'B'), $collator->setStrength(Collator::PRIMARY), collator_compare($collator, 'a', 'Á'), $collator->getStrength()],
    fn () => [$collator = new Collator('en'), $collator->setAttribute(Collator::NUMERIC_COLLATION, Collator::ON), $collator->getSortKey('a9') < $collator->getSortKey('a10'), $collator->getAttribute(7)],
    fn () => [$collator = new Collator('de_CH'), $collator->getLocale(Locale::VALID_LOCALE), $collator->compare("\xff", 'a'), $collator->getErrorCode(), $collator->getErrorMessage(), normalizer_normalize('')],
    fn () => new Collator('en')->getAttribute(99),
    fn () => clone new Collator('en'),
    fn () => serialize(new Collator('en')),
);
--EXPECT--
[["a","\u00e4","B","z"],["a","B","z","\u00e4"]]
[{"2":"2.5","1":9,"0":"10","3":"1e1","4":100},{"0":"10","4":100,"3":"1e1","2":"2.5","1":9},{"2":"2.5","1":9,"0":"10","3":"1e1","4":100}]
["9","10","a","A","b"]
[{},-1,true,0,0]
[{},true,true,17]
[{},"de",false,10,"Collator::compare(): Error converting first argument to UTF-16: U_INVALID_CHAR_FOUND",""]
[false,"Collator::getAttribute(): Error getting attribute value: U_ILLEGAL_ARGUMENT_ERROR"]
Error: Trying to clone an uncloneable object of class Collator
Exception: Serialization of 'Collator' is not allowed
