--TEST--
IntlDateFormatter formats and parses
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
$short = new IntlDateFormatter('de_DE', IntlDateFormatter::SHORT, IntlDateFormatter::SHORT, 'Europe/Berlin');
check(
    fn () => [$short->format(0), $short->format('86400.5'), $short->format(new DateTimeImmutable('2020-07-01 12:00 UTC')), $short->format(['tm_year' => 99, 'tm_mday' => 2])],
    fn () => [$short->getPattern(), $short->getDateType(), $short->getCalendar(), $short->getTimeZoneId(), $short->getTimeZone()->getID(), $short->getLocale(), $short->isLenient(), $short->getCalendarObject()::class],
    fn () => [$short->parse('01.02.20, 10:30 x', $offset), $offset, array_diff_key($short->localtime('01.07.20, 10:30'), ['tm_sec' => 0])],
    fn () => $short->parse('x'),
    fn () => $short->format('x'),
    fn () => [$copy = clone $short, $copy->setTimeZone(new DateTimeZone('+05:30')), $copy->setPattern('y-MM-dd HH:mm:ss.SSS xxx'), $copy->format(new DateTime('@1.25')), $short->format(1)],
    fn () => datefmt_create('th_TH@calendar=buddhist', 2, -1, 'UTC', IntlDateFormatter::TRADITIONAL, 'y')->format(0),
    fn () => [$format = datefmt_create('en', -1, -1, null, IntlCalendar::createInstance('Asia/Tokyo', 'en@calendar=hebrew'), 'd MMMM y HH'), $format->format(0), $format->getCalendar(), $format->setCalendar(1), $format->format(0)],
    fn () => array_map(fn ($format) => IntlDateFormatter::formatObject(new DateTime('2020-01-02 03:04:05 Europe/Paris'), $format, 'de'), [null, 3, [0, -1], 'EEEE VV']),
    fn () => IntlDateFormatter::formatObject(new DateTime(), [1]),
    fn () => new IntlDateFormatter('en', 0, 0, 'nope'),
    fn () => new IntlDateFormatter('en', 9, 0),
);
--EXPECT--
["01.01.70, 01:00","02.01.70, 01:00","01.07.20, 14:00","02.01.99, 00:00"]
["dd.MM.yy, HH:mm",3,1,"Europe/Berlin","Europe/Berlin","de",true,"IntlGregorianCalendar"]
[1580549400,15,{"tm_min":30,"tm_hour":10,"tm_year":120,"tm_mday":1,"tm_wday":3,"tm_yday":183,"tm_mon":6,"tm_isdst":1}]
[false,"IntlDateFormatter::parse(): Date parsing failed: U_PARSE_ERROR"]
[false,"IntlDateFormatter::format(): string 'x' is not numeric, which would be required for it to be a valid date: U_ILLEGAL_ARGUMENT_ERROR"]
[{},true,true,"1970-01-01 05:30:01.250 +05:30","01.01.70, 01:00"]
"2513"
[{},"23 Tevet 5730 09",false,true,"1 January 1970 09"]
["02.01.2020, 03:04:05","02.01.20, 03:04","Donnerstag, 2. Januar 2020","Donnerstag Europe/Paris"]
[false,"IntlDateFormatter::formatObject(): bad format; if array, it must have two elements: U_ILLEGAL_ARGUMENT_ERROR"]
IntlException: IntlDateFormatter::__construct(): No such time zone: "nope"
IntlException: IntlDateFormatter::__construct(): invalid date format style
