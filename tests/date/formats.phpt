--TEST--
Every format letter, and reading times back by format
--FILE--
<?php
foreach (['2021-01-03 00:04:05.678901 UTC', '2024-07-22 13:00 America/St_Johns', '-0044-03-15 12:00 +01:30', '@253402300800', '1969-12-31 23:59 pdt'] as $text) {
    $time = new DateTimeImmutable($text);
    echo $time->format(implode(' ', [...range('a', 'z'), ...range('A', 'Z')]) . ' \Y'), "\n", json_encode($time), "\n";
    var_dump(unserialize(serialize($time)) == $time);
}
$cases = [
    ['!d/m/y', '31/04/69'], ['Y-m-d H:i:s.v T', '2020-02-29 01:02:03.4 CEST'], ['D, jS M Y g:i a|', 'Mon, 3rd jan 2022 12:05 am'],
    ['U.u', '-1.5'], ['Y z|', '2024 59'], ['Y-m-d|+', '2020-01-02 rest'], ['Y-m-d', '2020-01'], ['H\h i', '23x 15'], ['!Y#*#d', '2020.any-07'],
];
foreach ($cases as [$format, $text]) {
    echo json_encode([DateTime::createFromFormat($format, $text), DateTime::getLastErrors()]), "\n";
}
echo gmdate('e T p', 0), ' ', mktime(25, 0, 0, 14, 0, 99), ' ', idate('z', 86400 * 40), "\n";
--EXPECT--
am b 2021-01-03T00:04:05+00:00 03 UTC f 12 12 04 3 k Sunday 01 1 2020 Z q Sun, 03 Jan 2021 00:04:05 +0000 05 31 678901 678 0 2021 21 2 AM 044 C Sun E January 0 00 0 J K 0 Jan 7 +0000 +00:00 Q R rd UTC 1609632245 V 53 +2021 2021 0 Y
{"date":"2021-01-03 00:04:05.678901","timezone_type":3,"timezone":"UTC"}
bool(true)
pm b 2024-07-22T13:00:00-02:30 22 America/St_Johns f 1 01 00 22 k Monday 07 7 2024 -02:30 q Mon, 22 Jul 2024 13:00:00 -0230 00 31 000000 000 1 2024 24 203 PM 687 C Mon E July 13 13 1 J K 1 Jul 1 -0230 -02:30 Q R nd NDT 1721662200 V 30 +2024 2024 -9000 Y
{"date":"2024-07-22 13:00:00.000000","timezone_type":3,"timezone":"America\/St_Johns"}
bool(true)
pm b -044-03-15T12:00:00+01:30 15 +01:30 f 12 12 00 15 k Thursday 03 3 -44 +01:30 q Thu, 15 Mar -044 12:00:00 +0130 00 31 000000 000 4 -0044 -44 74 PM 479 C Thu E March 12 12 0 J K 1 Mar 4 +0130 +01:30 Q R th GMT+0130 -63549322200 V 11 -0044 -0044 5400 Y
{"date":"-0044-03-15 12:00:00.000000","timezone_type":1,"timezone":"+01:30"}
bool(true)
am b 10000-01-01T00:00:00+00:00 01 +00:00 f 12 12 00 1 k Saturday 01 1 9999 Z q Sat, 01 Jan 10000 00:00:00 +0000 00 31 000000 000 6 +10000 00 0 AM 041 C Sat E January 0 00 0 J K 1 Jan 6 +0000 +00:00 Q R st GMT+0000 253402300800 V 52 +10000 10000 0 Y
{"date":"+10000-01-01 00:00:00.000000","timezone_type":1,"timezone":"+00:00"}
bool(true)
pm b 1969-12-31T23:59:00-07:00 31 PDT f 11 11 59 31 k Wednesday 12 12 1970 -07:00 q Wed, 31 Dec 1969 23:59:00 -0700 00 31 000000 000 3 1969 69 364 PM 332 C Wed E December 23 23 1 J K 0 Dec 3 -0700 -07:00 Q R st PDT 25140 V 01 +1969 1969 -25200 Y
{"date":"1969-12-31 23:59:00.000000","timezone_type":2,"timezone":"PDT"}
bool(true)
[{"date":"2069-05-01 00:00:00.000000","timezone_type":3,"timezone":"UTC"},{"warning_count":1,"warnings":{"8":"The parsed date was invalid"},"error_count":0,"errors":[]}]
[{"date":"2020-02-29 01:02:03.400000","timezone_type":2,"timezone":"CEST"},false]
[{"date":"2022-01-03 00:05:00.000000","timezone_type":3,"timezone":"UTC"},false]
[{"date":"1969-12-31 23:59:59.500000","timezone_type":1,"timezone":"+00:00"},false]
[{"date":"2024-02-29 00:00:00.000000","timezone_type":3,"timezone":"UTC"},false]
[{"date":"2020-01-02 00:00:00.000000","timezone_type":3,"timezone":"UTC"},{"warning_count":1,"warnings":{"10":"Trailing data"},"error_count":0,"errors":[]}]
[false,{"warning_count":0,"warnings":[],"error_count":1,"errors":{"7":"Not enough data available to satisfy format"}}]
[false,{"warning_count":0,"warnings":[],"error_count":2,"errors":{"2":"Unexpected data found."}}]
[{"date":"2020-01-07 00:00:00.000000","timezone_type":3,"timezone":"UTC"},false]
UTC GMT Z 949366800 40
