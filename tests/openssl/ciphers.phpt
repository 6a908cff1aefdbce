--TEST--
Ciphers, with keys, vectors and tags of every length
--INI--
extension=openssl
--FILE--
<?php
require __DIR__ . '/report.inc';
$text = 'Sixteen bytes and some more.';
foreach (['aes-128-cbc', 'AES-256-CTR', 'aes-192-ecb', 'des-ede3-cbc', 'chacha20', 'aes-256-gcm', 'aes-128-ccm', 'aes-128-ocb', 'chacha20-poly1305', 'aes-128-wrap-pad'] as $name) {
    [$key, $iv] = [str_repeat('k', openssl_cipher_key_length($name)), str_repeat('v', openssl_cipher_iv_length($name))];
    $sealed = openssl_encrypt($text, $name, $key, 0, $iv, $tag, 'header');
    echo "$name $sealed ", bin2hex($tag ?? ''), ' ', openssl_decrypt($sealed, $name, $key, 0, $iv, $tag, 'header'), "\n";
    if ($tag !== null) attempt(fn () => openssl_decrypt($sealed, $name, $key, 0, $iv, $tag, 'altered'));
}
$iv = str_repeat('v', 16);
foreach (['', 'short', "$iv$iv"] as $odd) attempt(fn () => openssl_encrypt('', 'aes-128-cbc', $odd, 0, $odd));
foreach (['', 'x', "$iv$iv"] as $odd) attempt(fn () => openssl_encrypt('a', 'aes-128-gcm', 'key', 0, $odd, $tag));
foreach ([0, 4, 17, -1] as $length) attempt(fn () => [openssl_encrypt('a', 'aes-128-gcm', 'key', 0, $iv, $tag, '', $length), bin2hex($tag ?? '')]);
attempt(fn () => openssl_encrypt('a', 'aes-128-gcm', 'key', 0, $iv));
attempt(fn () => openssl_decrypt('YQ==', 'aes-128-gcm', 'key', 0, $iv));
attempt(fn () => openssl_decrypt('YQ==', 'aes-128-ctr', 'key', 0, $iv, 'tag') !== false);
attempt(fn () => openssl_encrypt('a', 'aes-128-cbc', 'key', OPENSSL_DONT_ZERO_PAD_KEY, $iv));
attempt(fn () => bin2hex(openssl_encrypt($iv, 'aes-128-cbc', 'key', OPENSSL_ZERO_PADDING | OPENSSL_RAW_DATA, $iv)));
foreach (['', 'nothing'] as $name) {
    attempt(fn () => openssl_encrypt('a', $name, 'key'));
    attempt(fn () => openssl_decrypt('a', $name, 'key'));
    attempt(fn () => openssl_cipher_iv_length($name));
}
while (openssl_error_string());
attempt(fn () => [openssl_encrypt('a', 'aes-128-cbc', 'key', OPENSSL_ZERO_PADDING, $iv), openssl_error_string(), openssl_error_string()]);
attempt(fn () => [in_array('aes-256-gcm', openssl_get_cipher_methods()), in_array('aes256', openssl_get_cipher_methods()), in_array('aes256', openssl_get_cipher_methods(true))]);
--EXPECT--
aes-128-cbc 92M2eB1JbXfoLdctWpimQd0lK1vpVYqf0wiY5z3i3QQ=  Sixteen bytes and some more.
AES-256-CTR g8Vyoex13MDYR2xQJq6/GOsVlEQlwS/xa1TThQ==  Sixteen bytes and some more.
aes-192-ecb UCiX7SyX5btXpugWFkboYRsbkWdJVLzwjOGPEDFq+10=  Sixteen bytes and some more.
des-ede3-cbc ZOeBFnZRaA0mRthl6P3GOehiPa7epGhaJZxkCSar5l8=  Sixteen bytes and some more.
chacha20 CRENu/GmV2r0mw8WKfWOYA0M+dhzP4Eml3J8NA==  Sixteen bytes and some more.
aes-256-gcm dqTY9IZ4ON04vWl0hZI8hEvANoO5hPAaNSfOgA== 7561565573b8df774d46fbd013ee6cfd Sixteen bytes and some more.
false
aes-128-ccm DoEW4gKR+ztPPH47eWGizQKtSQr4O8UB5fAvFQ== d90364ec49c4406b52fc92e3ce43b3b9 Sixteen bytes and some more.
false
aes-128-ocb xyk8tLPfiJBisHoKRRI5pViUSk05hQUKQyF8kA== ddafa56ccbb1d728d2dba9b7b4e7bf71 Sixteen bytes and some more.
false
chacha20-poly1305 TjNZ8Xcim6F0wxWq9hQUOxCCDDIe1uplYLeM4w== bd98ff1760395e868bc8de967f86b3b6 Sixteen bytes and some more.
false
aes-128-wrap-pad uB7tb5QTRGMS7gB0vaG02Yu5mUCbYvQkvQCWjeqAepzMm0iG/2raqQ==  Sixteen bytes and some more.
openssl_encrypt(): Using an empty Initialization Vector (iv) is potentially insecure and not recommended
"AUPbY+5msM3/n2mRdoAVHg=="
openssl_encrypt(): IV passed is only 5 bytes long, cipher expects an IV of precisely 16 bytes, padding with \0
"E++DhsQ2SEezwiSoHvgGBA=="
openssl_encrypt(): IV passed is 32 bytes long which is longer than the 16 expected by selected cipher, truncating
"guZotGxIwLoIFjdGqlopTQ=="
openssl_encrypt(): Setting of IV length for AEAD mode failed
false
"rg=="
"+g=="
openssl_encrypt(): Retrieving verification tag failed
[false,""]
["OQ==","1a20b39a"]
openssl_encrypt(): Retrieving verification tag failed
[false,""]
openssl_encrypt(): Retrieving verification tag failed
[false,""]
openssl_encrypt(): A tag should be provided when using AEAD mode
false
false
openssl_decrypt(): The tag cannot be used because the cipher algorithm does not support AEAD
true
openssl_encrypt(): Key length cannot be set for the cipher algorithm
false
"83d9961739b87f2ed6c212012a91b839"
openssl_encrypt(): Unknown cipher algorithm
false
ValueError: openssl_decrypt(): Argument #2 ($cipher_algo) must not be empty
ValueError: openssl_cipher_iv_length(): Argument #1 ($cipher_algo) must not be empty
openssl_encrypt(): Unknown cipher algorithm
false
openssl_decrypt(): Unknown cipher algorithm
false
openssl_cipher_iv_length(): Unknown cipher algorithm
false
[false,"error:1C80006B:Provider routines::wrong final block length",false]
[true,false,true]
