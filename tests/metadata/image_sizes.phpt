--TEST--
getimagesize reads the header of each format
--FILE--
<?php
function box(string $type, string $contents): string { return pack('N', 8 + strlen($contents)) . $type . $contents; }
$frame = "\x78\x00\x05\x5f\x00\x00\x0f\xa0\x00" . str_repeat("\0", 70);
$codestream = "\xff\x4f\xff\x51" . pack('nnNN', 47, 0, 30, 20) . str_repeat("\0", 24) . pack('n', 2) . "\x07\1\1\x0b\1\1";
$images = [
    'GIF89a' . pack('vvC', 3, 4, 0x82) . "\0\0",
    "\x89PNG\r\n\x1a\n" . pack('Na4NNC', 13, 'IHDR', 5, 6, 16) . "\2\0\0\0",
    "\xff\xd8\xff\xe0\0\5abc\xff\xed\0\4xy??\xff\xc2" . pack('nCnnC', 8, 8, 7, 9, 3) . "\xff\xd9",
    'BM' . str_repeat("\0", 12) . pack('VVVvv', 40, 10, -11, 1, 24),
    '8BPS' . str_repeat("\0", 10) . pack('NN', 12, 13),
    "II*\0" . pack('VvvvVVvvVVV', 8, 2, 256, 3, 1, 14, 257, 4, 1, 15, 0),
    "MM\0*" . pack('NnnnNnnnnNNN', 8, 2, 256, 3, 1, 14, 0, 257, 4, 1, 15, 0),
    "FWS\5\0\0\0\0$frame",
    "CWS\6\0\0\0\0" . gzcompress($frame, 0),
    $codestream,
    "\0\0\0\x0cjP  \r\n\x87\n" . box('ftyp', "jp2 \0\0\0\0") . box('jp2c', $codestream),
    "FORM\0\0\0\0ILBMANNO\0\0\0\1x\0BMHD" . pack('NnnNC', 20, 16, 17, 0, 4),
    "\0\0\x81\x00\x05" . str_repeat("\0", 20),
    "#define a_width 18\n#define a_height 19\n",
    pack('vvv', 0, 1, 2) . pack('CCx4vx8', 16, 16, 4) . pack('CCx4vx8', 0, 32, 32),
    "RIFF\0\0\0\0WEBPVP8X" . pack('Vx4vCvC', 10, 99, 0, 49, 0),
    '<?xml version="1.0"?><!-- a --><svg xmlns="http://www.w3.org/2000/svg" width="4cm" height=\'8\'/>',
    "\x89PNG\n\x1a\n and more",
    'GIF89a',
    'tiny',
    'no image of any kind',
];
foreach ($images as $image) {
    $size = getimagesizefromstring($image, $segments);
    echo json_encode([$size, $segments], JSON_UNESCAPED_SLASHES), "\n";
    if ($size !== @getimagesize('data:;base64,' . base64_encode($image))) {
        echo "a stream reads differently\n";
    }
}
var_dump(image_type_to_mime_type(IMAGETYPE_WEBP), image_type_to_extension(IMAGETYPE_JPEG, false), image_type_to_extension(0));
--EXPECTF--
[{"0":3,"1":4,"2":1,"3":"width=\"3\" height=\"4\"","bits":3,"channels":3,"mime":"image/gif","width_unit":"px","height_unit":"px"},[]]
[{"0":5,"1":6,"2":3,"3":"width=\"5\" height=\"6\"","bits":16,"mime":"image/png","width_unit":"px","height_unit":"px"},[]]

Warning: getimagesizefromstring(): Corrupt JPEG data: 2 extraneous bytes before marker in %s on line %d
[{"0":9,"1":7,"2":2,"3":"width=\"9\" height=\"7\"","bits":8,"channels":3,"mime":"image/jpeg","width_unit":"px","height_unit":"px"},{"APP0":"abc","APP13":"xy"}]
[{"0":10,"1":11,"2":6,"3":"width=\"10\" height=\"11\"","bits":24,"mime":"image/bmp","width_unit":"px","height_unit":"px"},[]]
[{"0":13,"1":12,"2":5,"3":"width=\"13\" height=\"12\"","mime":"image/psd","width_unit":"px","height_unit":"px"},[]]
[{"0":14,"1":15,"2":7,"3":"width=\"14\" height=\"15\"","mime":"image/tiff","width_unit":"px","height_unit":"px"},[]]
[{"0":14,"1":15,"2":8,"3":"width=\"14\" height=\"15\"","mime":"image/tiff","width_unit":"px","height_unit":"px"},[]]
[{"0":550,"1":400,"2":4,"3":"width=\"550\" height=\"400\"","mime":"application/x-shockwave-flash","width_unit":"px","height_unit":"px"},[]]
[{"0":550,"1":400,"2":13,"3":"width=\"550\" height=\"400\"","mime":"application/x-shockwave-flash","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":9,"3":"width=\"30\" height=\"20\"","bits":12,"channels":2,"mime":"application/octet-stream","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":10,"3":"width=\"30\" height=\"20\"","bits":12,"channels":2,"mime":"image/jp2","width_unit":"px","height_unit":"px"},[]]
[{"0":16,"1":17,"2":14,"3":"width=\"16\" height=\"17\"","bits":4,"mime":"image/iff","width_unit":"px","height_unit":"px"},[]]
[{"0":128,"1":5,"2":15,"3":"width=\"128\" height=\"5\"","mime":"image/vnd.wap.wbmp","width_unit":"px","height_unit":"px"},[]]
[{"0":18,"1":19,"2":16,"3":"width=\"18\" height=\"19\"","mime":"image/xbm","width_unit":"px","height_unit":"px"},[]]
[{"0":256,"1":32,"2":17,"3":"width=\"256\" height=\"32\"","bits":32,"mime":"image/vnd.microsoft.icon","width_unit":"px","height_unit":"px"},[]]
[{"0":100,"1":50,"2":18,"3":"width=\"100\" height=\"50\"","bits":8,"mime":"image/webp","width_unit":"px","height_unit":"px"},[]]
[{"0":4,"1":8,"2":21,"mime":"image/svg+xml","width_unit":"cm","height_unit":"px"},[]]

Warning: getimagesizefromstring(): PNG file corrupted by ASCII conversion in %s on line %d
[false,[]]
[false,[]]

Notice: getimagesizefromstring(): Error reading from tiny! in %s on line %d
[false,[]]
[false,[]]
string(10) "image/webp"
string(4) "jpeg"
bool(false)
