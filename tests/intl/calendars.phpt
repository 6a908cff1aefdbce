--TEST--
IntlCalendar does arithmetic on fields
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
$at = fn (string $time, string $locale = 'en_US') => IntlCalendar::fromDateTime("$time Europe/Paris", $locale);
$show = fn (IntlCalendar $calendar) => $calendar->toDateTime()->format('c e');
check(
    fn () => [$day = $at('2020-01-31 12:00'), $day->add(IntlCalendar::FIELD_MONTH, 1), $show($day), $day->roll(IntlCalendar::FIELD_DAY_OF_MONTH, 2), $show($day), $day->getActualMaximum(5), $day->getLeastMaximum(5)],
    fn () => [$day = $at('2020-07-04'), $day->inDaylightTime(), $day->isWeekend(), $day->getDayOfWeekType(1), $day->getFirstDayOfWeek(), $at('2020-07-04', 'de_DE')->getMinimalDaysInFirstWeek(), $day->getLocale(1)],
    fn () => [$day = $at('2020-01-01'), $day->before($at('2020-01-02')), $day->equals(clone $day), $day->isEquivalentTo($at('1999-01-01')), $day->fieldDifference($at('2023-06-01')->getTime(), 2)],
    fn () => [$day = $at('2020-01-01'), $day->setDateTime(1999, 11, 31, 23, 59), $day->set(13, 5), $day->setTimeZone('UTC'), $show($day), $day->clear(12), $day->isSet(12)],
    fn () => [$day = $at('2020-01-01'), $day->setLenient(false), $day->setDate(2021, 1, 30), $day->getTime(), $day->getErrorCode(), normalizer_normalize('')],
    fn () => [$day = $at('2020-01-01', 'en@calendar=persian'), $day::class, $day->getType(), $day->get(1)],
    fn () => [$day = IntlGregorianCalendar::createFromDate(2000, 1, 29), $show($day), $day->isLeapYear(1900), $day->isLeapYear(1500), $day->getGregorianChange(), new IntlGregorianCalendar('Asia/Tokyo', 'ja')->getTimeZone()->getID()],
    fn () => iterator_to_array(IntlCalendar::getKeywordValuesForLocale('calendar', 'th', true)),
    fn () => preg_replace('/currentOffset.*|\s+/', '', print_r($at('2020-03-04 05:06:07'), true)),
    fn () => intlcal_get($at('2020-01-01'), 99),
    fn () => $at('2020-01-01')->add(1, PHP_INT_MAX),
);
--EXPECT--
[{},true,"2020-02-29T12:00:00+01:00 Europe/Paris",true,"2020-02-02T12:00:00+01:00 Europe/Paris",29,28]
[{},true,true,1,1,4,"en_US"]
[{},true,true,true,41]
[{},null,true,true,"1999-12-31T23:59:05+00:00 UTC",true,false]
[{},true,null,false,1,""]
[{},"IntlCalendar","persian",1398]
[{},"2000-02-29T00:00:00+00:00 UTC",false,true,-12219292800000,"Asia/Tokyo"]
["buddhist","gregorian"]
"IntlGregorianCalendarObject([valid]=>1[type]=>gregorian[timeZone]=>Array([valid]=>1[id]=>Europe/Paris[rawOffset]=>3600000[)[locale]=>en_US[fields]=>Array([era]=>1[year]=>2020[month]=>2[weekofyear]=>10[weekofmonth]=>1[dayofyear]=>64[dayofmonth]=>4[dayofweek]=>4[dayofweekinmonth]=>1[AM/PM]=>0[hour]=>5[hourofday]=>5[minute]=>6[second]=>7[millisecond]=>0[zoneoffset]=>3600000[DSToffset]=>0[yearforweekofyear]=>2020[localizeddayofweek]=>4[extendedyear]=>2020[julianday]=>2458913[millisecondsinday]=>18367000[isleapmonth]=>0))"
ValueError: intlcal_get(): Argument #2 ($field) must be a valid field
ValueError: IntlCalendar::add(): Argument #2 ($value) must be between -2147483648 and 2147483647
