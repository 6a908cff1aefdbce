--TEST--
Converting between encodings
--FILE--
<?php
require __DIR__ . '/../strings/check.inc';
check('mb_convert_encoding', ["aé日😀\xff"], ['ASCII', 'latin1', 'UTF-16', 'UTF-32LE', 'UCS-2', 'SJIS', 'none']);
check('mb_convert_encoding', ["\xff\xfea\0\xe9", ["\xe9" => ["\xa4", 1]]], ['UTF-8'], ['UTF-16', 'ISO-8859-15', 'UTF-8,latin1']);
check(fn($choice) => [mb_substitute_character($choice), mb_convert_encoding("日\xff", 'ASCII')], ['none', 'long', 'entity', 0x2a]);
check('mb_detect_encoding', ['a', 'é', "\xe9"], [null, 'UTF-8,ISO-8859-1'], [true]);
check('mb_chr', [0xe9, 0x65e5, 0xd800], ['UTF-8', 'latin1']);
check('mb_encode_numericentity mb_decode_numericentity', ['é&#233;&#xe9&#65;'], [[0x80, 0xffff, 0, 0xffff]]);
check(fn($to, $text) => iconv('UTF-8', $to, $text), ['ISO-8859-1', 'ASCII//IGNORE', 'UTF-16BE', 'none'], ['aéb', "a\xc3"]);
--EXPECT--
mb_convert_encoding "a\303\251\346\227\245\360\237\230\200\377": "a????" "a\351???" "\000a\000\351e\345\330=\336\000\000?" "a\000\000\000\351\000\000\000\345e\000\000\000\366\001\000?\000\000\000" "\000a\000\351e\345\000?\000?" "a?\223\372??" <ValueError: mb_convert_encoding(): Argument #2 ($to_encoding) must be a valid encoding, "none" given>
mb_convert_encoding "\377\376a\000\351": "a?" "\303\277\303\276a\000\303\251" "\303\277\303\276a\000\303\251"
mb_convert_encoding ["\351":["\244",1]]: ["?":["?",1]] ["\303\251":["\342\202\254",1]] ["\303\251":["\302\244",1]]
"none": [true,""]
"long": [true,"U+65E5?"]
"entity": [true,"&#x65E5;?"]
42: [true,"**"]
mb_detect_encoding "a": "ASCII" "UTF-8"
mb_detect_encoding "\303\251": "UTF-8" "UTF-8"
mb_detect_encoding "\351": false "ISO-8859-1"
mb_chr 233: "\303\251" "\351"
mb_chr 26085: "\346\227\245" false
mb_chr 55296: false false
mb_encode_numericentity "\303\251&#233;&#xe9&#65;": "&#233;&#233;&#xe9&#65;"
mb_decode_numericentity "\303\251&#233;&#xe9&#65;": "\303\251\303\251\303\251&#65;"
"ISO-8859-1": "a\351b" <iconv(): Detected an incomplete multibyte character in input string>false
"ASCII//IGNORE": "ab" <iconv(): Detected an incomplete multibyte character in input string>false
"UTF-16BE": "\000a\000\351\000b" <iconv(): Detected an incomplete multibyte character in input string>false
"none": <iconv(): Wrong encoding, conversion from "UTF-8" to "none" is not allowed>false <iconv(): Wrong encoding, conversion from "UTF-8" to "none" is not allowed>false
