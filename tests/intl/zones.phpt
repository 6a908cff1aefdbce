--TEST--
IntlTimeZone knows offsets, names and aliases
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
$paris = IntlTimeZone::createTimeZone('Europe/Paris');
check(
    fn () => [$paris->getRawOffset(), $paris->getDSTSavings(), $paris->useDaylightTime(), IntlTimeZone::getGMT()->useDaylightTime(), $paris == clone $paris, $paris == IntlTimeZone::getGMT()],
    fn () => [$paris->getOffset(1594000000000.0, false, $raw, $daylight), $raw, $daylight, $paris->getOffset(1585447200000.0, true, $raw, $daylight), $daylight],
    fn () => array_map(fn ($style) => [$paris->getDisplayName(false, $style, 'de'), $paris->getDisplayName(true, $style, 'en')], range(1, 8)),
    fn () => array_map(fn ($id) => IntlTimeZone::createTimeZone($id)->getID(), ['GMT+1', 'nope', 'US/Eastern', '']),
    fn () => [IntlTimeZone::getCanonicalID('US/Eastern', $isSystem), $isSystem, IntlTimeZone::getRegion('Asia/Tokyo'), IntlTimeZone::getWindowsID('Europe/Paris'), IntlTimeZone::getIDForWindowsID('Romance Standard Time', 'BE')],
    fn () => [IntlTimeZone::countEquivalentIDs('Asia/Tokyo'), IntlTimeZone::getEquivalentID('Japan', 0), IntlTimeZone::countEquivalentIDs('nope'), IntlTimeZone::createTimeZone('Japan')->hasSameRules(IntlTimeZone::createTimeZone('Asia/Tokyo'))],
    fn () => [iterator_to_array(IntlTimeZone::createEnumeration('NL')), iterator_to_array(IntlTimeZone::createTimeZoneIDEnumeration(IntlTimeZone::TYPE_CANONICAL, 'PT', -3600000))],
    fn () => [IntlTimeZone::fromDateTimeZone(new DateTimeZone('-03:30'))->toDateTimeZone(), $paris->toDateTimeZone()],
    fn () => IntlTimeZone::getRegion('nope'),
    fn () => IntlTimeZone::getWindowsID('nope'),
);
--EXPECT--
[3600000,3600000,true,false,true,false]
[true,3600000,3600000,true,0]
[["MEZ","GMT+2"],["Mitteleurop\u00e4ische Normalzeit","Central European Summer Time"],["MEZ","France Time"],["Mitteleurop\u00e4ische Zeit","Central European Time"],["+0100","+0200"],["GMT+01:00","GMT+02:00"],["MEZ","GMT+2"],["Frankreich (Ortszeit)","France Time"]]
["GMT+01:00","Etc/Unknown","US/Eastern","Etc/Unknown"]
["America/New_York",true,"JP","Romance Standard Time","Europe/Brussels"]
[3,"Asia/Tokyo",0,true]
[["Europe/Amsterdam"],["Atlantic/Azores"]]
[{"timezone_type":1,"timezone":"-03:30"},{"timezone_type":3,"timezone":"Europe/Paris"}]
[false,"IntlTimeZone::getRegion(): error obtaining region: U_ILLEGAL_ARGUMENT_ERROR"]
[false,"IntlTimeZone::getWindowsID(): unknown system timezone: U_ILLEGAL_ARGUMENT_ERROR"]
