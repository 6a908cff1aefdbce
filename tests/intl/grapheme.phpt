--TEST--
The grapheme functions count what a reader sees
--EXTENSIONS--
intl
--FILE--
<?php
require __DIR__ . '/check.inc';
$text = "a\u{30A}b🇫🇷\r\nÅb";
check(
    fn () => [grapheme_strlen($text), grapheme_strlen("a\r\n"), grapheme_strlen('')],
    fn () => grapheme_strlen("\xff"),
    fn () => array_map(fn ($range) => grapheme_substr($text, ...$range), [[1], [-2], [1, 2], [1, -1], [9], [-9, 1], [3, -5], [0, 0]]),
    fn () => [grapheme_strpos($text, 'b'), grapheme_strpos($text, 'b', 2), grapheme_strpos($text, 'a'), grapheme_strpos($text, 'å')],
    fn () => [grapheme_stripos($text, 'å', 1), grapheme_strrpos($text, 'b'), grapheme_strrpos($text, 'b', -2), grapheme_strripos($text, 'å')],
    fn () => [grapheme_strpos('abcabc', 'c', -2), grapheme_strrpos('abcabc', 'bc', -3), grapheme_stripos('ABC', 'b'), grapheme_strpos('', 'é')],
    fn () => grapheme_strpos($text, 'b', 7),
    fn () => [grapheme_strstr($text, 'b'), grapheme_stristr($text, 'B', true), grapheme_strstr($text, 'x')],
    fn () => [grapheme_str_split($text), grapheme_str_split($text, 4), grapheme_str_split('')],
    fn () => [grapheme_levenshtein($text, 'åc'), grapheme_levenshtein('kitten', 'sitting', 2, 3, 4), grapheme_levenshtein('', 'éé')],
    fn () => [grapheme_extract($text, 2, next: $next), $next, grapheme_extract($text, 1, offset: 2, next: $next), $next],
    fn () => [grapheme_extract($text, 6, GRAPHEME_EXTR_MAXBYTES), grapheme_extract($text, 5, GRAPHEME_EXTR_MAXCHARS), grapheme_extract($text, 1, GRAPHEME_EXTR_MAXBYTES)],
    fn () => grapheme_extract('abc', 1, 0, 5),
);
--EXPECT--
[6,2,0]
[null,"grapheme_strlen(): Error converting input string to UTF-16: U_INVALID_CHAR_FOUND"]
["b\ud83c\uddeb\ud83c\uddf7\r\n\u00c5b","\u00c5b","b\ud83c\uddeb\ud83c\uddf7","b\ud83c\uddeb\ud83c\uddf7\r\n\u00c5","","a\u030a","",""]
[1,5,false,0]
[4,5,1,4]
[5,1,1,false]
ValueError: grapheme_strpos(): Argument #3 ($offset) must be contained in argument #1 ($haystack)
["b\ud83c\uddeb\ud83c\uddf7\r\n\u00c5b","a\u030a",false]
[["a\u030a","b","\ud83c\uddeb\ud83c\uddf7","\r\n","\u00c5","b"],["a\u030ab\ud83c\uddeb\ud83c\uddf7\r\n","\u00c5b"],[]]
[5,8,2]
["a\u030ab",4,"b",4]
["a\u030ab","a\u030ab\ud83c\uddeb\ud83c\uddf7",""]
[false,"grapheme_extract(): start not contained in string: U_ILLEGAL_ARGUMENT_ERROR"]
