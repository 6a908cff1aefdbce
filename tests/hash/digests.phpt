--TEST--
Digests, HMAC and derived keys
--FILE--
<?php
require __DIR__ . '/../strings/check.inc';
$text = str_repeat('The quick brown fox. ', 20);
check(function ($algo) use ($text) {
    $context = hash_init($algo);
    hash_update($context, substr($text, 0, 7));
    $copy = hash_copy($context);
    hash_update($copy, substr($text, 7));
    return [substr(hash($algo, $text), 0, 32), hash_final($copy) === hash($algo, $text)];
}, explode(' ', 'md4 MD5 sha1 sha256 sha512/224 sha3-256 ripemd160 whirlpool tiger160,3 gost gost-crypto adler32 crc32 crc32b crc32c '
    . 'fnv132 fnv1a64 joaat murmur3a murmur3c murmur3f xxh32 xxh64 xxh3 xxh128 none'));
check('hash', ['xxh32', 'xxh3', 'murmur3a'], ['abc'], [false], [['seed' => 42], ['secret' => $text[0] . str_repeat('x', 140)]]);
check('md5 sha1 crc32', ['', 'abc']);
check('hash_hmac', ['md5', 'crc32'], ['data'], ['', 'key', $text]);
check('hash_pbkdf2', ['sha1'], ['password'], ['salt'], [1, 3], [0, 45]);
check(fn($length) => bin2hex(hash_hkdf('md5', 'key', $length, 'info', 'salt')), [0, 20, 5000]);
check('hash_equals', ['abc'], ['abc', 'abd', 'ab']);
--EXPECT--
"md4": ["31b1c2c822d8e32ed0fa44079ca89370",true]
"MD5": ["a0142eafbe75c09904bcc914f77c9dc9",true]
"sha1": ["ca21b4ea5b8c7624eb9d6626dfef80d5",true]
"sha256": ["bcc68b797ed76a8f002a9acedb0f5d26",true]
"sha512/224": ["97b14fd0dfb6b775ad7bef42b475839a",true]
"sha3-256": ["b135aa64acc94d0c60be449cde892e3a",true]
"ripemd160": ["6cb214fc298013bd3104f79829e582eb",true]
"whirlpool": ["d7383d76b342a44e753ef1f7f8409a2e",true]
"tiger160,3": ["e02da771055a3b92a58e88e3b0cbd158",true]
"gost": ["e2a4c379bce7e30de7689b74346bc75d",true]
"gost-crypto": ["24741514a4ca7e60135fe9deee82e15c",true]
"adler32": ["95559395",true]
"crc32": ["2103ed3c",true]
"crc32b": ["f1527b4f",true]
"crc32c": ["411eaaf9",true]
"fnv132": ["89d3bad9",true]
"fnv1a64": ["d477f3637b707611",true]
"joaat": ["7667163e",true]
"murmur3a": ["6f23a8c2",true]
"murmur3c": ["17e7d281613637584e5f016d74b849e4",true]
"murmur3f": ["56a6204ad9af35e1e23e201b7ccc9616",true]
"xxh32": ["2ba33d23",true]
"xxh64": ["09afd513f092fa83",true]
"xxh3": ["9c8b7568d25db5fc",true]
"xxh128": ["64b82303aff74c739c8b7568d25db5fc",true]
"none": <ValueError: hash_init(): Argument #1 ($algo) must be a valid hashing algorithm>
hash "xxh32": "0147abfe" "32d153ff"
hash "xxh3": "d8438def21bbdcc3" "cd45cbc2f01e6e62"
hash "murmur3a": "4e4f1e68" "b3dd93fa"
md5 "": "d41d8cd98f00b204e9800998ecf8427e"
md5 "abc": "900150983cd24fb0d6963f7d28e17f72"
sha1 "": "da39a3ee5e6b4b0d3255bfef95601890afd80709"
sha1 "abc": "a9993e364706816aba3e25717850c26c9cd0d89d"
crc32 "": 0
crc32 "abc": 891568578
hash_hmac "md5": "344346cf52ef5785bf80070a43035426" "9d5c73ef85594d34ec4438b7c97e51d8" "76484a6559fbd1ce932e2104312d24ba"
hash_hmac "crc32": <ValueError: hash_hmac(): Argument #1 ($algo) must be a valid cryptographic hashing algorithm> <ValueError: hash_hmac(): Argument #1 ($algo) must be a valid cryptographic hashing algorithm> <ValueError: hash_hmac(): Argument #1 ($algo) must be a valid cryptographic hashing algorithm>
hash_pbkdf2 "sha1": "0c60c80f961f0e71f3a9b524af6012062fe037a6" "0c60c80f961f0e71f3a9b524af6012062fe037a6e0f0e" "6b4e26125c25cf21ae35ead955f479ea2e71f6ff" "6b4e26125c25cf21ae35ead955f479ea2e71f6ff9e400"
0: "edd053d0030729baf813c1e0f0e9941d"
20: "edd053d0030729baf813c1e0f0e9941d956133d5"
5000: <ValueError: hash_hkdf(): Argument #3 ($length) must be less than or equal to 4080>
hash_equals "abc": true false false
