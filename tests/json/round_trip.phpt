--TEST--
Encoding under each flag, and decoding good and bad documents
--FILE--
<?php
class Point implements JsonSerializable { function jsonSerialize(): mixed { return ['x' => 1.0]; } }
class Plain { public $shown = []; private $hidden = 1; }
$value = ["a/é😀\u{2028}<'&\">\x01" => [1e25, 0.1, '12', null], 3 => new Point, new Plain, new stdClass];
foreach ([0, 15, JSON_FORCE_OBJECT | JSON_NUMERIC_CHECK, JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION, JSON_PRETTY_PRINT] as $flags) {
    echo json_encode($value, $flags), "\n";
}
foreach ([0, JSON_PARTIAL_OUTPUT_ON_ERROR, JSON_INVALID_UTF8_IGNORE, JSON_INVALID_UTF8_SUBSTITUTE] as $flags) {
    echo json_encode(["a\xe2\x82b\xff\xf0\x80\x80\x80\xc0\x80"], $flags), json_last_error(), "\n";
}
$documents = ['{"1":[true,-0,1e2,12345678901234567890],"":"\ud83d\ude00\n","1":{}}', '[-0,-9223372036854775808,1.5E-2]', '[1}', '[[[1]]]', '"\ud83d"',
    '"\udc00"', '"a', "\"\xff\"", '01', '[1,]', '{"\u0000":1}', ' ', '"\u12"', "1\0"];
foreach ($documents as $json) {
    echo serialize(json_decode($json, depth: 3)), json_last_error(), ' ', json_encode(json_decode($json, true)), (int) json_validate($json), "\n";
}
--EXPECT--
{"a\/\u00e9\ud83d\ude00\u2028<'&\">\u0001":[1.0e+25,0.1,"12",null],"3":{"x":1},"4":{"shown":[]},"5":{}}
{"a\/\u00e9\ud83d\ude00\u2028\u003C\u0027\u0026\u0022\u003E\u0001":[1.0e+25,0.1,"12",null],"3":{"x":1},"4":{"shown":[]},"5":{}}
{"a\/\u00e9\ud83d\ude00\u2028<'&\">\u0001":{"0":1.0e+25,"1":0.1,"2":12,"3":null},"3":{"x":1},"4":{"shown":{}},"5":{}}
{"a/é😀\u2028<'&\">\u0001":[1.0e+25,0.1,"12",null],"3":{"x":1.0},"4":{"shown":[]},"5":{}}
{
    "a\/\u00e9\ud83d\ude00\u2028<'&\">\u0001": [
        1.0e+25,
        0.1,
        "12",
        null
    ],
    "3": {
        "x": 1
    },
    "4": {
        "shown": []
    },
    "5": {}
}
5
[null]5
["ab"]0
["a\ufffdb\ufffd\ufffd\ufffd\ufffd"]0
O:8:"stdClass":2:{s:1:"1";O:8:"stdClass":0:{}s:0:"";s:5:"😀
";}0 {"1":[],"":"\ud83d\ude00\n"}1
a:3:{i:0;i:0;i:1;i:-9223372036854775808;i:2;d:0.015;}0 [0,-9223372036854775808,0.015]1
N;2 null0
N;1 [[[1]]]1
N;10 null0
N;10 null0
N;3 null0
N;5 null0
N;4 null0
N;4 null0
N;9 {"\u0000":1}1
N;4 null0
N;4 null0
N;3 null0
