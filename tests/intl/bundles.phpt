--TEST--
ResourceBundle reads ICU's data
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
$names = new ResourceBundle('de', 'ICUDATA-region');
check(
    fn () => [$names['Countries']['FR'], $names->get('Countries')->get('IT'), count($names['Countries']) > 200, in_array('de_CH', ResourceBundle::getLocales(''))],
    fn () => iterator_to_array(new ResourceBundle('de', 'ICUDATA-curr')['Currencies']['USD']),
    fn () => array_slice(iterator_to_array($names['Countries']), 0, 2, true),
    fn () => $names->get('nope'),
    fn () => $names[1.5],
    fn () => new ResourceBundle('en', 'nope'),
);
--EXPECT--
["Frankreich","Italien",true,true]
["$","US-Dollar"]
{"001":"Welt","002":"Afrika"}
[null,"ResourceBundle::get(): Cannot load resource element 'nope': U_MISSING_RESOURCE_ERROR"]
TypeError: Cannot access offset of type float on ResourceBundle
IntlException: ResourceBundle::__construct(): Cannot load libICU resource bundle
