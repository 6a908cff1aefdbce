--TEST--
The mb_ereg family
--FILE--
<?php
var_dump(mb_eregi('(?<word>É\w+)(?<digit>\d)?', 'un été', $groups));
echo json_encode($groups, JSON_UNESCAPED_UNICODE), "\n";
echo mb_ereg_replace('(\p{Han})(\p{Han})', '\2\1\k<1>\9', 'a漢字b'), "\n";
echo mb_ereg_replace_callback('[а-я]+', fn($groups) => mb_strlen($groups[0]), 'Да, нет', 'i'), "\n";
echo implode('|', mb_split('\s*、', 'あ 、い、う', 2)), "\n";
mb_ereg_search_init('é1 è22', '\d+');
while ($position = mb_ereg_search_pos()) {
    echo implode('+', $position), ' ', mb_ereg_search_getregs()[0], "\n";
}
var_dump(mb_regex_set_options('ixz'), mb_regex_set_options(), mb_ereg_match('A B', 'abc'), mb_ereg('(', 'a'), mb_ereg_replace('a', 'b', "\xff"));
mb_regex_encoding('SJIS');
var_dump(mb_ereg('\\\\', "\x95\x5c"));
--EXPECTF--
bool(true)
{"0":"été","1":"été","2":false,"digit":false,"word":"été"}
a字漢漢\9b
2, 3
あ|い、う
2+1 1
6+2 22

Warning: mb_ereg(): mbregex compile err: end pattern with unmatched parenthesis in %s on line 11
string(2) "pr"
string(3) "ixz"
bool(true)
bool(false)
NULL
bool(false)
