--TEST--
Splitting, joining and wrapping
--FILE--
<?php
require __DIR__ . '/check.inc';
check('explode', [',', ',,', ''], ['', 'a,b,,cdefgh,,,i,'], [PHP_INT_MAX, 2, 0, -2]);
check('implode', ['', ', '], [[], [1], [1.5, true, null, 'a', -7]]);
check(fn($text) => [strtok($text, ' ,'), strtok(' '), strtok(','), strtok(',')], ['', ' a, b,c', 'a']);
check('str_word_count', ["'Tis a well-made fri3nd-"], [0, 1, 2], [null, '0..9']);
check('wordwrap', ["A very  long woooooord.\nAnd more"], [0, 8], ["\n", '<br>'], [true, false]);
check('nl2br', ["a\r\n\n\rb\n"], [true, false]);
check('count_chars', ['abca'], [1, 3]);
check('sscanf', ['age: 0x1F -2.5e1 bob', ''], ['age: %i %f %s', '%[a-z]%c %2$d', '%*s %x%n', '%2$s %1$d', '%y']);
--EXPECT--
explode ",": [""] [""] [""] [] ["a","b","","cdefgh","","","i",""] ["a","b,,cdefgh,,,i,"] ["a,b,,cdefgh,,,i,"] ["a","b","","cdefgh","",""]
explode ",,": [""] [""] [""] [] ["a,b","cdefgh",",i,"] ["a,b","cdefgh,,,i,"] ["a,b,,cdefgh,,,i,"] ["a,b"]
explode "": <ValueError: explode(): Argument #1 ($separator) must not be empty> <ValueError: explode(): Argument #1 ($separator) must not be empty> <ValueError: explode(): Argument #1 ($separator) must not be empty> <ValueError: explode(): Argument #1 ($separator) must not be empty> <ValueError: explode(): Argument #1 ($separator) must not be empty> <ValueError: explode(): Argument #1 ($separator) must not be empty> <ValueError: explode(): Argument #1 ($separator) must not be empty> <ValueError: explode(): Argument #1 ($separator) must not be empty>
implode "": "" "1" "1.51a-7"
implode ", ": "" "1" "1.5, 1, , a, -7"
"": [false,false,false,false]
" a, b,c": ["a","b,c",false,false]
"a": ["a",false,false,false]
str_word_count "'Tis a well-made fri3nd-": 5 4 ["Tis","a","well-made","fri","nd"] ["Tis","a","well-made","fri3nd"] [1:"Tis",5:"a",7:"well-made",17:"fri",21:"nd"] [1:"Tis",5:"a",7:"well-made",17:"fri3nd"]
wordwrap "A very  long woooooord.\nAnd more": <ValueError: wordwrap(): Argument #4 ($cut_long_words) cannot be true when argument #2 ($width) is 0> "A\nvery\n\nlong\nwoooooord.\nAnd\nmore" <ValueError: wordwrap(): Argument #4 ($cut_long_words) cannot be true when argument #2 ($width) is 0> "A<br>very<br><br>long<br>woooooord.\nAnd<br>more" "A very \nlong\nwoooooor\nd.\nAnd more" "A very \nlong\nwoooooord.\nAnd more" "A very <br>long<br>woooooor<br>d.\nAnd<br>more" "A very <br>long<br>woooooord.\nAnd<br>more"
nl2br "a\r\n\n\rb\n": "a<br />\r\n<br />\n\rb<br />\n" "a<br>\r\n<br>\n\rb<br>\n"
count_chars "abca": [97:2,98:1,99:1] "abc"
sscanf "age: 0x1F -2.5e1 bob": [31,-25.0,"bob"] <ValueError: cannot mix "%" and "%n$" conversion specifiers> [31,9] [0,"age:"] <ValueError: Bad scan conversion character "y">
sscanf "": NULL <ValueError: cannot mix "%" and "%n$" conversion specifiers> NULL NULL <ValueError: Bad scan conversion character "y">
