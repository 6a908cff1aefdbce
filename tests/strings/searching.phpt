--TEST--
Searching, comparing and replacing
--FILE--
<?php
require __DIR__ . '/check.inc';
$long = str_repeat('ab', 90) . 'aBc';
check('strpos stripos strrpos strripos', ['abcABCabc'], ['', 'c', 'BC', 'x'], [0, 3, -1, -4]);
check(fn($needle) => [strpos($long, $needle), stripos($long, $needle), substr_count($long, $needle)], ['abc', 'aBc', 'aba']);
check('strstr stristr strrchr', ['a/B/c'], ['/', 'b', ''], [false, true]);
check('str_contains str_starts_with str_ends_with', ['', 'abc'], ['', 'ab', 'bc', 'abcd']);
check('strcasecmp strnatcmp strnatcasecmp', ['a2', 'A10', '007', 'a 01'], ['a10', '7', 'a1', '']);
check('substr_compare', ['abcde'], ['bc', 'BC'], [1, -9], [null, 2], [false, true]);
check('str_replace str_ireplace', ['a', ['a', 'B', '']], ['', 'b', 'aa'], ['aAbB', ['k' => 'a', 7]]);
check('strtr', ['hi all, I said hello 12'], [['h' => '-', 'hello' => 'hi', 'hi' => 'hello', 1 => 2], array_flip(range('a', 'z'))]);
check('strtr', ['abc'], ['a', 'abc', ''], ['x', 'xyzw']);
check('version_compare', ['1.0', '1.0rc1', '1.0-pl2', '1.0.0-dev'], ['1.0', '1.0.0', '1.0RC1', '1.0b', '1.10']);
check('levenshtein similar_text', ['', 'kitten', $long], ['sitting', 'World', str_repeat('ba', 40)]);
check('soundex metaphone', ['Thumb', 'Knight', 'Ashcraft', 'Which way?', 'Xavier laughed', 'scientific judgement']);
--EXPECT--
strpos "abcABCabc": 0 3 8 5 2 8 8 8 4 4 false false false false false false
stripos "abcABCabc": 0 3 8 5 2 5 8 5 1 4 false 7 false false false false
strrpos "abcABCabc": 9 9 8 5 8 8 8 2 4 4 4 4 false false false false
strripos "abcABCabc": 9 9 8 5 8 8 8 5 7 7 7 4 false false false false
"abc": [false,180,0]
"aBc": [180,180,1]
"aba": [0,0,45]
strstr "a/B/c": "/B/c" "a" false false "a/B/c" ""
stristr "a/B/c": "/B/c" "a" "B/c" "a/" "a/B/c" ""
strrchr "a/B/c": "/c" "a/B" false false false false
str_contains "": true false false false
str_contains "abc": true true true false
str_starts_with "": true false false false
str_starts_with "abc": true true false false
str_ends_with "": true false false false
str_ends_with "abc": true false true false
strcasecmp "a2": 1 42 1 1
strcasecmp "A10": 0 42 1 1
strcasecmp "007": -49 -7 -49 1
strcasecmp "a 01": -17 42 -17 1
strnatcmp "a2": -1 1 1 1
strnatcmp "A10": -1 1 -1 1
strnatcmp "007": -1 0 -1 1
strnatcmp "a 01": -1 1 -1 1
strnatcasecmp "a2": -1 1 1 1
strnatcasecmp "A10": 0 1 1 1
strnatcasecmp "007": -1 0 -1 1
strnatcasecmp "a 01": -1 1 -1 1
substr_compare "abcde": 1 1 0 0 -1 -1 -1 -1 32 1 32 0 31 -1 31 -1
str_replace "a": "AbB" ["k":"",0:"7"] "bAbB" ["k":"b",0:"7"] "aaAbB" ["k":"aa",0:"7"]
str_replace ["a","B",""]: "Ab" ["k":"",0:"7"] "bAbb" ["k":"b",0:"7"] "aaAbaa" ["k":"aa",0:"7"]
str_ireplace "a": "bB" ["k":"",0:"7"] "bbbB" ["k":"b",0:"7"] "aaaabB" ["k":"aa",0:"7"]
str_ireplace ["a","B",""]: "" ["k":"",0:"7"] "bbbb" ["k":"b",0:"7"] "aaaaaaaa" ["k":"aa",0:"7"]
strtr "hi all, I said hello 12": "hello all, I said hi 22" "78 01111, I 18083 74111114 12"
strtr "abc": "xbc" "xbc" "xbc" "xyz" "abc" "abc"
version_compare "1.0": 0 -1 1 1 -1
version_compare "1.0rc1": -1 -1 0 1 -1
version_compare "1.0-pl2": 1 1 1 1 -1
version_compare "1.0.0-dev": 1 -1 1 1 -1
levenshtein "": 7 5 80
levenshtein "kitten": 3 6 80
levenshtein "ababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababaBc": 183 183 103
similar_text "": 0 0 0
similar_text "kitten": 4 0 0
similar_text "ababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababababaBc": 0 0 80
soundex "Thumb": "T510"
soundex "Knight": "K523"
soundex "Ashcraft": "A226"
soundex "Which way?": "W200"
soundex "Xavier laughed": "X164"
soundex "scientific judgement": "S531"
metaphone "Thumb": "0M"
metaphone "Knight": "NFT"
metaphone "Ashcraft": "AXKRFT"
metaphone "Which way?": "WXW"
metaphone "Xavier laughed": "SFRLFT"
metaphone "scientific judgement": "SNTFKJJMNT"
