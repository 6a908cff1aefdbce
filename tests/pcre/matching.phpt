--TEST--
Match arrays, flags and failures
--FILE--
<?php
require __DIR__ . '/../strings/check.inc';
$flags = [0, PREG_OFFSET_CAPTURE, PREG_UNMATCHED_AS_NULL];
$patterns = ['/(a)(x)?(b)?/', '/(?<n>a)(?<m>b)?/', '/(?J)(?<n>a)|(?<n>x)/', '/(*MARK:m)b/', '/x*/'];
check(fn($pattern, $flags) => [preg_match($pattern, 'aab', $m, $flags), $m], $patterns, $flags);
check(fn($pattern, $order) => [preg_match_all($pattern, 'aab', $m, $order), $m], $patterns, [PREG_PATTERN_ORDER, PREG_SET_ORDER]);
check(fn($text, $at) => [preg_match('/./u', $text, $m, 0, $at), $m, preg_last_error()], ['éa', "\xffa"], [0, 1, -1, 9]);
check('preg_match', ['', 'a', '/a', '(a', '{a{1}}i', '/a/e', '/(/'], ['A']);
check('preg_grep', ['/\d/'], [['a', 'k' => 1, '2b']], [0, PREG_GREP_INVERT]);
check('preg_quote', ["a.b#c/\0-"], [null, '/']);

preg_match('/(?<n>a)(b)/', 'ab', $grown);
preg_match('/(?<n>a)(b)/', 'ab', $shrunk);
$grown[] = 'next';
unset($shrunk['n']);
echo show([$grown, $shrunk, array_is_list($shrunk)]), "\n";

check(function ($limit) {
    ini_set('pcre.backtrack_limit', $limit);
    return [preg_match('/(?:\D+|<\d+>)*[!?]/', 'foobar foo'), preg_last_error_msg()];
}, ['1000000', '2']);
--EXPECT--
"/(a)(x)?(b)?/": [1,["a","a"]] [1,[["a",0],["a",0]]] [1,["a","a",NULL,NULL]]
"/(?<n>a)(?<m>b)?/": [1,[0:"a","n":"a",1:"a"]] [1,[0:["a",0],"n":["a",0],1:["a",0]]] [1,[0:"a","n":"a",1:"a","m":NULL,2:NULL]]
"/(?J)(?<n>a)|(?<n>x)/": [1,[0:"a","n":"a",1:"a"]] [1,[0:["a",0],"n":["a",0],1:["a",0]]] [1,[0:"a","n":"a",1:"a",2:NULL]]
"/(*MARK:m)b/": [1,[0:"b","MARK":"m"]] [1,[0:["b",2],"MARK":"m"]] [1,[0:"b","MARK":"m"]]
"/x*/": [1,[""]] [1,[["",0]]] [1,[""]]
"/(a)(x)?(b)?/": [2,[["a","ab"],["a","a"],["",""],["","b"]]] [2,[["a","a"],["ab","a","","b"]]]
"/(?<n>a)(?<m>b)?/": [2,[0:["a","ab"],"n":["a","a"],1:["a","a"],"m":["","b"],2:["","b"]]] [2,[[0:"a","n":"a",1:"a"],[0:"ab","n":"a",1:"a","m":"b",2:"b"]]]
"/(?J)(?<n>a)|(?<n>x)/": [2,[0:["a","a"],"n":["",""],1:["a","a"],2:["",""]]] [2,[[0:"a","n":"a",1:"a"],[0:"a","n":"a",1:"a"]]]
"/(*MARK:m)b/": [1,[0:["b"],"MARK":["m"]]] [1,[[0:"b","MARK":"m"]]]
"/x*/": [4,[["","","",""]]] [4,[[""],[""],[""],[""]]]
"\303\251a": [1,["\303\251"],0] [false,[],5] [1,["a"],0] [false,[],1]
"\377a": [false,[],4] [1,["a"],0] [1,["a"],0] [false,[],1]
preg_match "": <preg_match(): Empty regular expression>false
preg_match "a": <preg_match(): Delimiter must not be alphanumeric, backslash, or NUL byte>false
preg_match "/a": <preg_match(): No ending delimiter '/' found>false
preg_match "(a": <preg_match(): No ending matching delimiter ')' found>false
preg_match "{a{1}}i": 1
preg_match "/a/e": <preg_match(): Unknown modifier 'e'>false
preg_match "/(/": <preg_match(): Compilation failed: missing closing parenthesis at offset 1>false
preg_grep "/\d/": ["k":1,1:"2b"] ["a"]
preg_quote "a.b#c/\000-": "a\.b\#c/\000\-" "a\.b\#c\/\000\-"
[[0:"ab","n":"a",1:"a",2:"b",3:"next"],["ab","a","b"],true]
"1000000": [0,"No error"]
"2": [false,"Backtrack limit exhausted"]
