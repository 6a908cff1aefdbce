--TEST--
Encoded words in mail headers
--FILE--
<?php
$subject = 'Subject: a plain start, long enough to need a second line before the Grüße aus Köln und 東京 begin';
foreach ([['UTF-8', 'B'], ['UTF-8', 'Q'], ['ISO-2022-JP', 'B']] as [$charset, $scheme]) {
    $header = mb_encode_mimeheader($subject, $charset, $scheme, "\n", 10);
    echo $header, "\n", mb_decode_mimeheader($header), "\n";
}
echo mb_decode_mimeheader("=?iso-8859-1?q?caf=E9_?= =?utf-8?b?w6k=?= and =?unknown?q?x?="), "\n";
--EXPECT--
Subject: a plain start, long enough to need a second line before
 the =?UTF-8?B?R3LDvMOfZSBhdXMgS8O2bG4gdW5kIOadseS6rCBiZWdpbg==?=
Subject: a plain start, long enough to need a second line before the Grüße aus Köln und 東京 begin
Subject: a plain start, long enough to need a second line before
 the =?UTF-8?Q?Gr=C3=BC=C3=9Fe=20aus=20K=C3=B6ln=20und=20=E6=9D=B1?=
 =?UTF-8?Q?=E4=BA=AC=20begin?=
Subject: a plain start, long enough to need a second line before the Grüße aus Köln und 東京 begin
Subject: a plain start, long enough to need a second line before
 the =?ISO-2022-JP?B?R3I/P2UgYXVzIEs/bG4gdW5kIBskQkVsNX4bKEIgYmVnaW4=?=
Subject: a plain start, long enough to need a second line before the Gr??e aus K?ln und 東京 begin
café é and =?unknown?q?x?=
