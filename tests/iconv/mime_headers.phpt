--TEST--
Encoded words in mail headers
--FILE--
<?php
foreach (['B', 'Q'] as $scheme) {
    $header = iconv_mime_encode('Subject', 'Grüße aus Köln, München und 東京', ['scheme' => $scheme, 'line-length' => 50, 'line-break-chars' => "\n"]);
    echo $header, "\n", iconv_mime_decode($header), "\n";
}
print_r(iconv_mime_decode_headers("To: =?ISO-8859-1?Q?Andr=E9?= <a@example.com>\r\nReceived: one\r\n two\r\nReceived: three\r\n\r\nBody: no"));
var_dump(iconv_mime_decode('a =?utf-8?X?b?= c'), iconv_mime_decode('a =?utf-8?X?b?= c', ICONV_MIME_DECODE_CONTINUE_ON_ERROR));
var_dump(iconv_mime_decode('a=?utf-8?Q?b?=', ICONV_MIME_DECODE_STRICT));
--EXPECTF--
Subject: =?UTF-8?B?R3LDvMOfZSBhdXMgS8O2bG4=?=
 =?UTF-8?B?LCBNw7xuY2hlbiB1bmQg5p2x5Lqs?=
Subject: Grüße aus Köln, München und 東京
Subject: =?UTF-8?Q?Gr=C3=BC=C3=9Fe=20aus=20K?=
 =?UTF-8?Q?=C3=B6ln,=20M=C3=BCnchen=20und=20?=
 =?UTF-8?Q?=E6=9D=B1=E4=BA=AC?=
Subject: Grüße aus Köln, München und 東京
Array
(
    [To] => André <a@example.com>
    [Received] => Array
        (
            [0] => one two
            [1] => three
        )

)

Warning: iconv_mime_decode(): Malformed string in %s on line 7
bool(false)
string(17) "a =?utf-8?X?b?= c"
string(14) "a=?utf-8?Q?b?="
