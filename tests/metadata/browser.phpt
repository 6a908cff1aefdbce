--TEST--
get_browser picks the closest pattern and adds its parents
--INI--
browscap={PWD}/browscap.ini
--FILE--
<?php
foreach (['TOOL/1.5 (Linux)', 'tool/2', 'else'] as $agent) {
    echo json_encode(get_browser($agent, true)), "\n";
}
var_dump(get_browser());
--EXPECTF--
{"browser_name_regex":"~^tool\/1\\.. \\(.*\\)$~","browser_name_pattern":"Tool\/1.? (*)","parent":"Base","browser":"Tool","frames":"1","cookies":""}
{"browser_name_regex":"~^tool\/.*$~","browser_name_pattern":"Tool\/*","parent":"Base","browser":"Base","frames":"1","cookies":""}
{"browser_name_regex":"~^.*$~","browser_name_pattern":"*","browser":"Any other"}

Warning: get_browser(): HTTP_USER_AGENT variable is not set, cannot determine user agent name in %s on line %d
bool(false)
