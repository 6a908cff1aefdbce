--TEST--
A DatePeriod gives copies of its state, and refuses changes
--FILE--
<?php
$period = new DatePeriod(new DateTime('2020-01-30'), new DateInterval('P1D'), 2, DatePeriod::EXCLUDE_START_DATE);
$period->start->modify('+1 year');
foreach (unserialize(serialize($period)) as $index => $date) {
    echo $index, $date->format(' Y-m-d'), "\n";
}
echo json_encode($period), "\n";
$attempts = [
    fn() => $period->recurrences = 1,
    fn() => $period->__unserialize(['start' => 1]),
    fn() => new DateTimeZone('UTC') == new DateTimeZone('+01:00'),
    fn() => new DateInterval('P1D') == new DateInterval('P1D'),
];
foreach ($attempts as $attempt) {
    try { var_dump($attempt()); } catch (Throwable $error) { echo $error->getMessage(), "\n"; }
}
print_r(DateInterval::createFromDateString('last day of next month'));
--EXPECTF--
0 2020-01-31
1 2020-02-01
{"start":{"date":"2020-01-30 00:00:00.000000","timezone_type":3,"timezone":"UTC"},"current":null,"end":null,"interval":{"y":0,"m":0,"d":1,"h":0,"i":0,"s":0,"f":0,"invert":0,"days":false,"from_string":false},"recurrences":2,"include_start_date":false,"include_end_date":false}
Cannot modify readonly property DatePeriod::$recurrences
Invalid serialization data for DatePeriod object
Cannot compare two different kinds of DateTimeZone objects

Warning: Cannot compare DateInterval objects in %s on line %d
bool(false)
DateInterval Object
(
    [from_string] => 1
    [date_string] => last day of next month
)
