--TEST--
IPTC tags are embedded in a JPEG and read back
--FILE--
<?php
$file = tempnam(sys_get_temp_dir(), 'iptc');
file_put_contents($file, "\xff\xd8\xff\xe0\0\4ab\xff\xc0" . pack('nCnnC', 8, 8, 1, 1, 1) . "\xff\xda\0\2scan\xff\xd9");
$image = iptcembed("\x1c\2\x19\0\3one\x1c\2\x19\0\3two\x1c\2\5\0\5title", $file);
unlink($file);
echo bin2hex($image), "\n";
getimagesizefromstring($image, $segments);
echo json_encode([iptcparse($segments['APP13']), iptcparse('none'), iptcparse("\x1c\2\5\0\x09short")]), "\n";
--EXPECTF--
ffd8ffe000046162ffed003650686f746f73686f7020332e30003842494d040400000000001a1c021900036f6e651c0219000374776f1c020500057469746c65ffc00008080001000101ffda00027363616effd9
[{"2#025":["one","two"],"2#005":["title"]},false,false]
