--TEST--
Slashes, transfer encodings and binary records
--FILE--
<?php
require __DIR__ . '/check.inc';
$text = "a'\"\\\0\n\xe9 .~+=";
check('addslashes quotemeta urlencode rawurlencode base64_encode bin2hex quoted_printable_encode convert_uuencode', [$text]);
check('addcslashes', [$text], ["\0..\37", "a..z\xe9", 'z..a']);
check('stripslashes stripcslashes', ['\a\n\0\101\x41\xg\777\\']);
check('urldecode rawurldecode quoted_printable_decode', ["a+%41%4 =41=\r\nb= x="]);
check('base64_decode', ['YQ==', 'YQ', 'YQ=', 'Y', "YW\nJj", 'YQ==YQ==', 'Y*Q'], [false, true]);
check('hex2bin convert_uudecode', ['6162', '#86)C', '616']);
check('pack', ['n', 'V', 'q', 'G', 'e', 'A5', 'Z*', 'H*', 'cx2', 'a2@4', 'y'], [258, '-1']);
check('unpack', ['n*', 'c2x/Vy', 'A3a/Z*b', 'h3', 'x2/X1/C', 'Q2'], ["ab \xff\0\1"]);
--EXPECT--
addslashes "a'"\\000\n\351 .~+=": "a\'\"\\\0\n\351 .~+="
quotemeta "a'"\\000\n\351 .~+=": "a'"\\\000\n\351 \.~\+="
urlencode "a'"\\000\n\351 .~+=": "a%27%22%5C%00%0A%E9+.%7E%2B%3D"
rawurlencode "a'"\\000\n\351 .~+=": "a%27%22%5C%00%0A%E9%20.~%2B%3D"
base64_encode "a'"\\000\n\351 .~+=": "YSciXAAK6SAufis9"
bin2hex "a'"\\000\n\351 .~+=": "6127225c000ae9202e7e2b3d"
quoted_printable_encode "a'"\\000\n\351 .~+=": "a'"\=00=0A=E9 .~+=3D"
convert_uuencode "a'"\\000\n\351 .~+=": ",82<B7``*Z2`N?BL]\n`\n"
addcslashes "a'"\\000\n\351 .~+=": "a'"\\000\n\351 .~+=" "\a'"\\000\n\351 .~+=" <addcslashes(): Invalid '..'-range, '..'-range needs to be incrementing>"\a'"\\000\n\351 \.~+="
stripslashes "\a\n\0\101\x41\xg\777\": "an\000101x41xg777"
stripcslashes "\a\n\0\101\x41\xg\777\": "\a\n\000AAxg\377\"
urldecode "a+%41%4 =41=\r\nb= x=": "a A%4 =41=\r\nb= x="
rawurldecode "a+%41%4 =41=\r\nb= x=": "a+A%4 =41=\r\nb= x="
quoted_printable_decode "a+%41%4 =41=\r\nb= x=": "a+%41%4 Ab= x"
base64_decode "YQ==": "a" "a"
base64_decode "YQ": "a" "a"
base64_decode "YQ=": "a" false
base64_decode "Y": "" false
base64_decode "YW\nJj": "abc" "abc"
base64_decode "YQ==YQ==": "a\006\020" false
base64_decode "Y*Q": "a" false
hex2bin "6162": "ab"
hex2bin "#86)C": <hex2bin(): Hexadecimal input string must have an even length>false
hex2bin "616": <hex2bin(): Hexadecimal input string must have an even length>false
convert_uudecode "6162": <convert_uudecode(): Argument #1 ($data) is not a valid uuencoded string>false
convert_uudecode "#86)C": "abc"
convert_uudecode "616": <convert_uudecode(): Argument #1 ($data) is not a valid uuencoded string>false
pack "n": "\001\002" "\377\377"
pack "V": "\002\001\000\000" "\377\377\377\377"
pack "q": "\002\001\000\000\000\000\000\000" "\377\377\377\377\377\377\377\377"
pack "G": "C\201\000\000" "\277\200\000\000"
pack "e": "\000\000\000\000\000 p@" "\000\000\000\000\000\000\360\277"
pack "A5": "258  " "-1   "
pack "Z*": "258\000" "-1\000"
pack "H*": "%\200" <pack(): Type H: illegal hex digit ->"\001"
pack "cx2": "\002\000\000" "\377\000\000"
pack "a2@4": "25\000\000" "-1\000\000"
pack "y": <ValueError: Type y: unknown format code> <ValueError: Type y: unknown format code>
unpack "n*": [1:24930,2:8447,3:1]
unpack "c2x/Vy": ["x1":97,"x2":98,"y":16842528]
unpack "A3a/Z*b": ["a":"ab","b":"\377"]
unpack "h3": [1:"162"]
unpack "x2/X1/C": [1:98]
unpack "Q2": <unpack(): Type Q: not enough input values, need 8 values but only 6 were provided>false
