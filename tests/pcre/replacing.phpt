--TEST--
Replacing and splitting
--FILE--
<?php
require __DIR__ . '/../strings/check.inc';
check('preg_replace', ['/(a)(b)?/', '/x*/u', ['/a/', '/é/']], ['[$2|${1}1|\0]', '\$1\\\\$9'], ['aéab'], [-1, 1]);
check('preg_replace preg_filter', [['/a/', '/b/']], [['b']], [['k' => 'abc', 'x', 7]]);
$nested = fn($m) => preg_replace_callback('/\w(\w*)/', fn($inner) => strlen($inner[0]), $m[1]);
check(fn($text) => [preg_replace_callback('/\w(\w*)/', $nested, $text, -1, $count), $count], ['one three', '']);
check(fn($text) => preg_replace_callback_array(['/a/' => fn() => 'b', '/b+/' => fn($m) => strlen($m[0])], $text), ['abc']);
check('preg_split', ['/(,)\s*/', '//', '/\b/'], ['a, b,'], [-1, 2], [0, PREG_SPLIT_NO_EMPTY | PREG_SPLIT_DELIM_CAPTURE, PREG_SPLIT_OFFSET_CAPTURE]);
--EXPECT--
preg_replace "/(a)(b)?/": "[|a1|a]\303\251[b|a1|ab]" "[|a1|a]\303\251ab" "$1\\303\251$1\" "$1\\303\251ab"
preg_replace "/x*/u": "[|1|]a[|1|]\303\251[|1|]a[|1|]b[|1|]" "[|1|]a\303\251ab" "$1\a$1\\303\251$1\a$1\b$1\" "$1\a\303\251ab"
preg_replace ["/a/","/\303\251/"]: "[|1|a][|1|\303\251][|1|a]b" "[|1|a][|1|\303\251]ab" "$1\$1\$1\b" "$1\$1\ab"
preg_replace ["/a/","/b/"]: ["k":"c",0:"x",1:"7"]
preg_filter ["/a/","/b/"]: ["k":"c"]
"one three": ["2 4",2]
"": ["",0]
"abc": "2c"
preg_split "/(,)\s*/": ["a","b",""] ["a",",","b",","] [["a",0],["b",3],["",5]] ["a","b,"] ["a",",","b,"] [["a",0],["b,",3]]
preg_split "//": ["","a",","," ","b",",",""] ["a",","," ","b",","] [["",0],["a",0],[",",1],[" ",2],["b",3],[",",4],["",5]] ["","a, b,"] ["a",", b,"] [["",0],["a, b,",0]]
preg_split "/\b/": ["","a",", ","b",","] ["a",", ","b",","] [["",0],["a",0],[", ",1],["b",3],[",",4]] ["","a, b,"] ["a",", b,"] [["",0],["a, b,",0]]
