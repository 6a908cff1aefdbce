--TEST--
The times of sunrise, sunset and twilight
--INI--
date.timezone=Europe/Lisbon
--FILE--
<?php
foreach ([[1165897683, 31.7667, 35.2333], [1718971200, 70.0, 20.0], [1734782400, 70.0, 20.0], [-86400, -33.9, -70.6]] as $place) {
    echo json_encode(date_sun_info(...$place)), "\n";
}
error_reporting(E_ALL & ~E_DEPRECATED);
var_dump(date_sunrise(1165897683), date_sunset(1165897683, SUNFUNCS_RET_TIMESTAMP, 38.4, -9), date_sunrise(1734782400, 1, 80));
var_dump(round(date_sunset(1165897683, SUNFUNCS_RET_DOUBLE, 38.4, -9, 96, -20), 6));
--EXPECTF--
{"sunrise":1165897761,"sunset":1165934160,"transit":1165915961,"civil_twilight_begin":1165896156,"civil_twilight_end":1165935765,"nautical_twilight_begin":1165894334,"nautical_twilight_end":1165937588,"astronomical_twilight_begin":1165892551,"astronomical_twilight_end":1165939371}
{"sunrise":true,"sunset":true,"transit":1718966515,"civil_twilight_begin":true,"civil_twilight_end":true,"nautical_twilight_begin":true,"nautical_twilight_end":true,"astronomical_twilight_begin":true,"astronomical_twilight_end":true}
{"sunrise":false,"sunset":false,"transit":1734777497,"civil_twilight_begin":1734770076,"civil_twilight_end":1734784917,"nautical_twilight_begin":1734763553,"nautical_twilight_end":1734791440,"astronomical_twilight_begin":1734758753,"astronomical_twilight_end":1734796240}
{"sunrise":-51942,"sunset":-194,"transit":-26068,"civil_twilight_begin":-53677,"civil_twilight_end":1540,"nautical_twilight_begin":-55818,"nautical_twilight_end":3681,"astronomical_twilight_begin":-58158,"astronomical_twilight_end":6021}
string(5) "05:28"
int(1165943830)
bool(false)
float(21.778669)
