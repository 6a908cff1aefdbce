--TEST--
Days convert to and from each calendar
--FILE--
<?php
$days = [...range(-3, 900), ...range(347_990, 348_400), ...range(1_721_000, 1_721_500), ...range(2_375_830, 2_380_960, 3), ...range(2_400_000, 3_900_000, 97)];
foreach ([CAL_GREGORIAN, CAL_JULIAN, CAL_JEWISH, CAL_FRENCH] as $calendar) {
    $text = '';
    foreach ($days as $day) {
        $date = cal_from_jd($day, $calendar);
        $text .= json_encode($date) . jdmonthname($day, $day % 7) . jddayofweek($day, $day % 4);
        $text .= $date['month'] ? cal_to_jd($calendar, $date['month'], $date['day'], $date['year']) . cal_days_in_month($calendar, 1 + ($day % 12), $date['year'] + ($date['year'] == -4714 || $date['year'] == -4713 ? 2 : 0)) : '';
    }
    echo md5($text), ' ', md5(json_encode(cal_info($calendar))), "\n";
}
echo md5(implode(array_map(fn ($day) => jdtojewish($day, true, $day % 16), range(348_000, 3_900_000, 211)))), "\n";
echo md5(implode(array_map(fn ($year) => easter_days($year, $year % 4), range(1, 9000)))), "\n";
echo json_encode([jdtogregorian(2_460_380), jdtojulian(2_460_380), jdtojewish(2_460_010), jdtofrench(2_380_000), jdtounix(2_460_380)]), "\n";
echo json_encode([gregoriantojd(2, 31, 2024), juliantojd(1, 1, -4713), jewishtojd(6, 1, 5783), frenchtojd(13, 1, 15), unixtojd(easter_date(2024))]), "\n";
$mistakes = [fn () => cal_info(4), fn () => cal_days_in_month(0, 13, 1), fn () => cal_to_jd(0, 0, 1, 1), fn () => easter_date(1969), fn () => jdtounix(1), fn () => jdtojewish(1, true)];
foreach ($mistakes as $mistake) {
    try { $mistake(); } catch (ValueError $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
378c9ad28410323349ad133e8a79a339 227172d99a19340fd35512d6304eb5f5
ac944359d578d3a174b4a5d7b3a9d3b1 0800e75dae393d35aa9a58b5bbbc8206
e2372088f820f04cab76a8e63027f84f 6c1137b2dd94039c526508167d1615c4
d94d677f79e02d99fea414f4453393ba 5d29ac5257f890017adedbb017eefd3a
8c041fe257415d211367cfda50f253c9
e27342d62e3ee33be2265991b8e3259f
["3\/10\/2024","2\/26\/2024","7\/13\/5783","5\/23\/12",1710028800]
[2460372,0,2459998,0,2460401]
cal_info(): Argument #1 ($calendar) must be a valid calendar ID
Invalid date
cal_to_jd(): Argument #2 ($month) must be between 1 and 2147483646
easter_date(): Argument #1 ($year) must be a year after 1970 (inclusive)
jday must be between 2440588 and 106751993607888
Year out of range (0-9999)

