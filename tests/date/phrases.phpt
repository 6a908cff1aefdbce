--TEST--
Free-form times, from a Wednesday evening in a zone with summer time
--FILE--
<?php
date_default_timezone_set('Europe/Amsterdam');
$phrases = <<<'LIST'
    now|today|noon|tomorrow 11:00|11:00 tomorrow|yesterday noon|14:00 midnight|noon today|+1 month|-3 weeks 2 days|1 year 2 hours ago
    first day of next month|last day of february|last day of february 2023 noon|second tuesday of next month|last fri of jun 2020
    monday|wednesday|next wednesday|last wednesday|this sunday|14:00 friday|14:00 next friday|sunday this week|monday next week|next week
    +5 weekdays|3 weekdays ago|next weekday|saturday +1 weekday|2 mondays ago|third friday|+2 fridays|back of 7pm|front of 10|weekday
    2021-03-04|2021-03-04T05:06:07Z|2021-03-04 05:06:07.25 +05:30|2021-3-4t5:06|20210304T050607|2021:03:04 05:06:07|2021-W09-4|2021.063
    3/4|3/4/21|4.3.2021|4-3-2021|21-03-04|2021/03/04|2021-03|4 March 2021|4th mar|March 4, 2021 5:06pm|Mar 4 05:06:07 2021|may|4 III 2021|1999
    Thu, 04 Mar 2021 05:06:07 GMT|04/Mar/2021:05:06:07 -0700|5pm EDT|0506|12am|24:00|@86400.5|@-1 +1 day|noon America/Argentina/Buenos_Aires
    2024-03-31 02:30|2024-10-27 02:30|2024-03-30 12:00 +24 hours|2024-03-30 12:00 +1 day|2023-02-30|-0044-03-15|+12345-01-01|2021-13-01|soon|1:00 2:00
    LIST;
foreach (preg_split('/[|\n]/', $phrases) as $phrase) {
    $time = strtotime($phrase, 1706728245);
    echo str_pad($phrase, 40), $time === false ? json_encode(date_parse($phrase)['errors']) : date('D c', $time), "\n";
}
--EXPECT--
now                                     Wed 2024-01-31T20:10:45+01:00
today                                   Wed 2024-01-31T00:00:00+01:00
noon                                    Wed 2024-01-31T12:00:00+01:00
tomorrow 11:00                          Thu 2024-02-01T11:00:00+01:00
11:00 tomorrow                          Thu 2024-02-01T00:00:00+01:00
yesterday noon                          Tue 2024-01-30T12:00:00+01:00
14:00 midnight                          Wed 2024-01-31T00:00:00+01:00
noon today                              Wed 2024-01-31T00:00:00+01:00
+1 month                                Sat 2024-03-02T20:10:45+01:00
-3 weeks 2 days                         Fri 2024-01-12T20:10:45+01:00
1 year 2 hours ago                      Tue 2023-01-31T18:10:45+01:00
first day of next month                 Thu 2024-02-01T20:10:45+01:00
last day of february                    Thu 2024-02-29T00:00:00+01:00
last day of february 2023 noon          Tue 2023-02-28T12:00:00+01:00
second tuesday of next month            Tue 2024-02-13T00:00:00+01:00
last fri of jun 2020                    Fri 2020-06-26T00:00:00+02:00
monday                                  Mon 2024-02-05T00:00:00+01:00
wednesday                               Wed 2024-01-31T00:00:00+01:00
next wednesday                          Wed 2024-02-07T00:00:00+01:00
last wednesday                          Wed 2024-01-24T00:00:00+01:00
this sunday                             Sun 2024-02-04T00:00:00+01:00
14:00 friday                            Fri 2024-02-02T00:00:00+01:00
14:00 next friday                       Fri 2024-02-02T00:00:00+01:00
sunday this week                        Sun 2024-02-04T00:00:00+01:00
monday next week                        Mon 2024-02-05T00:00:00+01:00
next week                               Mon 2024-02-05T20:10:45+01:00
+5 weekdays                             Wed 2024-02-07T20:10:45+01:00
3 weekdays ago                          Fri 2024-01-26T20:10:45+01:00
next weekday                            Thu 2024-02-01T00:00:00+01:00
saturday +1 weekday                     Mon 2024-02-05T00:00:00+01:00
2 mondays ago                           Mon 2024-01-15T20:10:45+01:00
third friday                            Fri 2024-02-16T00:00:00+01:00
+2 fridays                              Fri 2024-02-09T20:10:45+01:00
back of 7pm                             Wed 2024-01-31T19:15:00+01:00
front of 10                             Wed 2024-01-31T09:45:00+01:00
weekday                                 Mon 2024-02-05T00:00:00+01:00
2021-03-04                              Thu 2021-03-04T00:00:00+01:00
2021-03-04T05:06:07Z                    Thu 2021-03-04T06:06:07+01:00
2021-03-04 05:06:07.25 +05:30           Thu 2021-03-04T00:36:07+01:00
2021-3-4t5:06                           Thu 2021-03-04T05:06:00+01:00
20210304T050607                         Thu 2021-03-04T05:06:07+01:00
2021:03:04 05:06:07                     Thu 2021-03-04T05:06:07+01:00
2021-W09-4                              Thu 2021-03-04T00:00:00+01:00
2021.063                                Thu 2021-03-04T00:00:00+01:00
3/4                                     Mon 2024-03-04T00:00:00+01:00
3/4/21                                  Thu 2021-03-04T00:00:00+01:00
4.3.2021                                Thu 2021-03-04T00:00:00+01:00
4-3-2021                                Thu 2021-03-04T00:00:00+01:00
21-03-04                                Thu 2021-03-04T00:00:00+01:00
2021/03/04                              Thu 2021-03-04T00:00:00+01:00
2021-03                                 Mon 2021-03-01T00:00:00+01:00
4 March 2021                            Thu 2021-03-04T00:00:00+01:00
4th mar                                 Mon 2024-03-04T00:00:00+01:00
March 4, 2021 5:06pm                    Thu 2021-03-04T17:06:00+01:00
Mar 4 05:06:07 2021                     Thu 2021-03-04T05:06:07+01:00
may                                     Fri 2024-05-31T00:00:00+02:00
4 III 2021                              Thu 2021-03-04T00:00:00+01:00
1999                                    Sun 1999-01-31T20:10:45+01:00
Thu, 04 Mar 2021 05:06:07 GMT           Thu 2021-03-04T06:06:07+01:00
04/Mar/2021:05:06:07 -0700              Thu 2021-03-04T13:06:07+01:00
5pm EDT                                 Wed 2024-01-31T22:00:00+01:00
0506                                    Wed 2024-01-31T05:06:00+01:00
12am                                    Wed 2024-01-31T00:00:00+01:00
24:00                                   Thu 2024-02-01T00:00:00+01:00
@86400.5                                Fri 1970-01-02T01:00:00+01:00
@-1 +1 day                              Fri 1970-01-02T00:59:59+01:00
noon America/Argentina/Buenos_Aires     Wed 2024-01-31T16:00:00+01:00
2024-03-31 02:30                        Sun 2024-03-31T03:30:00+02:00
2024-10-27 02:30                        Sun 2024-10-27T02:30:00+01:00
2024-03-30 12:00 +24 hours              Sun 2024-03-31T12:00:00+02:00
2024-03-30 12:00 +1 day                 Sun 2024-03-31T12:00:00+02:00
2023-02-30                              Thu 2023-03-02T00:00:00+01:00
-0044-03-15                             Thu -044-03-15T00:00:00+00:19
+12345-01-01                            Mon 12345-01-01T00:00:00+01:00
2021-13-01                              {"6":"Unexpected character"}
soon                                    ["The timezone could not be found in the database"]
1:00 2:00                               {"5":"Double time specification"}
