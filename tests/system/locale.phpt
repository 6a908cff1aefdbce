--TEST--
nl_langinfo and strptime in the C locale
--FILE--
<?php
echo json_encode(array_map(nl_langinfo(...), [ABDAY_2, MON_12, AM_STR, RADIXCHAR, YESEXPR, CRNCYSTR, CODESET, 7])), "\n";
echo json_encode([@strptime('03/10/2004 15:54:19 left', '%d/%m/%Y %H:%M:%S'), @strptime('x', '%d')]), "\n";
--EXPECTF--

Warning: nl_langinfo(): Item '7' is not valid in %s on line %d
["Mon","December","AM",".","^[yY]","-","UTF-8",false]
[{"tm_sec":19,"tm_min":54,"tm_hour":15,"tm_mday":3,"tm_mon":9,"tm_year":104,"tm_wday":0,"tm_yday":276,"unparsed":" left"},false]
