--TEST--
Offsets and lengths from either end
--FILE--
<?php
require __DIR__ . '/check.inc';
$offsets = [0, 2, 9, -2, PHP_INT_MIN];
check('substr', ['', 'abcde'], $offsets, [null, 0, 2, -1, -9, PHP_INT_MAX]);
check('substr_replace', ['abcde', ['ab', 'k' => 'cd']], ['X', ['Y']], [1, -1, [1]], [null, -1]);
check('strspn strcspn', ['aabbcd'], ['', 'a', 'ab', 'dc', 'abcx'], [0, 2, -2], [null, 1]);
check('str_pad', ['ab'], [1, 7], ['-', 'xyz'], [STR_PAD_LEFT, STR_PAD_RIGHT, STR_PAD_BOTH]);
check('str_repeat', ['', 'a', 'abc'], [0, 1, 5]);
check('str_split chunk_split', ['', 'abcde'], [0, 2, 9]);
check('trim ltrim rtrim', ["\t ab.cd \0"], ['', " \t\0", "\0..b", " \t\0ad", '..a']);
check('strrev str_rot13 ucwords ucfirst lcfirst strtolower strtoupper', ["One two-THREE\xe9"]);
check('str_increment str_decrement', ['Az', 'zz', '99', '10', 'Aa', 'a', '-']);
--EXPECT--
substr "": "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" "" ""
substr "abcde": "abcde" "" "ab" "abcd" "" "abcde" "cde" "" "cd" "cd" "" "cde" "" "" "" "" "" "" "de" "" "de" "d" "" "de" "abcde" "" "ab" "abcd" "" "abcde"
substr_replace "abcde": "aX" "aXe" "abcdX" "abcdXe" <TypeError: substr_replace(): Argument #3 ($offset) cannot be an array when working on a single string> <TypeError: substr_replace(): Argument #3 ($offset) cannot be an array when working on a single string> "aY" "aYe" "abcdY" "abcdYe" <TypeError: substr_replace(): Argument #3 ($offset) cannot be an array when working on a single string> <TypeError: substr_replace(): Argument #3 ($offset) cannot be an array when working on a single string>
substr_replace [0:"ab","k":"cd"]: [0:"aX","k":"cX"] [0:"aXb","k":"cXd"] [0:"aX","k":"cX"] [0:"aXb","k":"cXd"] [0:"aX","k":"X"] [0:"aXb","k":"Xd"] [0:"aY","k":"c"] [0:"aYb","k":"cd"] [0:"aY","k":"c"] [0:"aYb","k":"cd"] [0:"aY","k":""] [0:"aYb","k":"d"]
strspn "aabbcd": 0 0 0 0 0 0 2 1 0 0 0 0 4 1 2 1 0 0 0 0 0 0 2 1 5 1 3 1 1 1
strcspn "aabbcd": 6 1 4 1 2 1 0 0 4 1 2 1 0 0 0 0 2 1 4 1 2 1 0 0 0 0 0 0 0 0
str_pad "ab": "ab" "ab" "ab" "ab" "ab" "ab" "-----ab" "ab-----" "--ab---" "xyzxyab" "abxyzxy" "xyabxyz"
str_repeat "": "" "" ""
str_repeat "a": "" "a" "aaaaa"
str_repeat "abc": "" "abc" "abcabcabcabcabc"
str_split "": <ValueError: str_split(): Argument #2 ($length) must be greater than 0> [] []
str_split "abcde": <ValueError: str_split(): Argument #2 ($length) must be greater than 0> ["ab","cd","e"] ["abcde"]
chunk_split "": <ValueError: chunk_split(): Argument #2 ($length) must be greater than 0> "\r\n" "\r\n"
chunk_split "abcde": <ValueError: chunk_split(): Argument #2 ($length) must be greater than 0> "ab\r\ncd\r\ne\r\n" "abcde\r\n"
trim "\t ab.cd \000": "\t ab.cd \000" "ab.cd" "cd" "b.c" <trim(): Invalid '..'-range, no character to the left of '..'>"\t ab.cd \000"
ltrim "\t ab.cd \000": "\t ab.cd \000" "ab.cd \000" "cd \000" "b.cd \000" <ltrim(): Invalid '..'-range, no character to the left of '..'>"\t ab.cd \000"
rtrim "\t ab.cd \000": "\t ab.cd \000" "\t ab.cd" "\t ab.cd" "\t ab.c" <rtrim(): Invalid '..'-range, no character to the left of '..'>"\t ab.cd \000"
strrev "One two-THREE\351": "\351EERHT-owt enO"
str_rot13 "One two-THREE\351": "Bar gjb-GUERR\351"
ucwords "One two-THREE\351": "One Two-THREE\351"
ucfirst "One two-THREE\351": "One two-THREE\351"
lcfirst "One two-THREE\351": "one two-THREE\351"
strtolower "One two-THREE\351": "one two-three\351"
strtoupper "One two-THREE\351": "ONE TWO-THREE\351"
str_increment "Az": "Ba"
str_increment "zz": "aaa"
str_increment "99": "100"
str_increment "10": "11"
str_increment "Aa": "Ab"
str_increment "a": "b"
str_increment "-": <ValueError: str_increment(): Argument #1 ($string) must be composed only of alphanumeric ASCII characters>
str_decrement "Az": "Ay"
str_decrement "zz": "zy"
str_decrement "99": "98"
str_decrement "10": "9"
str_decrement "Aa": "z"
str_decrement "a": <ValueError: str_decrement(): Argument #1 ($string) "a" is out of decrement range>
str_decrement "-": <ValueError: str_decrement(): Argument #1 ($string) must be composed only of alphanumeric ASCII characters>
