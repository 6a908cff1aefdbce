--TEST--
mb_send_mail encodes the subject and the message for the language
--INI--
sendmail_path=cat
mail.mixed_lf_and_crlf=1
--FILE--
<?php
foreach (['uni', 'ja'] as $language) {
    mb_language($language);
    mb_send_mail('a@example.com', '件名 subject', '本文', ['X-Kind' => 'test']);
}
mb_send_mail('a@example.com', 'é', 'e', "Content-Type: text/plain; charset=\"UTF-8\"\nContent-Transfer-Encoding: BASE64");
--EXPECT--
To: a@example.com
Subject: =?UTF-8?B?5Lu25ZCNIHN1YmplY3Q=?=
X-Kind: test
MIME-Version: 1.0
Content-Type: text/plain; charset=UTF-8
Content-Transfer-Encoding: BASE64

5pys5paH
To: a@example.com
Subject: =?ISO-2022-JP?B?GyRCN29MPhsoQiBzdWJqZWN0?=
X-Kind: test
MIME-Version: 1.0
Content-Type: text/plain; charset=ISO-2022-JP
Content-Transfer-Encoding: 7bit

$BK\J8(B
To: a@example.com
Subject: =?UTF-8?B?w6k=?=
Content-Type: text/plain; charset="UTF-8"
Content-Transfer-Encoding: BASE64
MIME-Version: 1.0

ZQ==
