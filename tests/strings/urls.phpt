--TEST--
URLs and query strings
--FILE--
<?php
require __DIR__ . '/check.inc';
check('parse_url', ['https://u:p@h:80/a?b#c', '//h/a', 'h:80', '/a:1', 'mailto:a@b', 'file:///c:/d', '?#', '', 'http:///a', '//[::1]:99999']);
enum Suit: string { case Hearts = 'h'; }
class Form { public $shown = [true]; private $hidden = 1; }
check(fn($type) => http_build_query([1.5, 'a b' => ['~', null, 'o' => new Form], Suit::Hearts], 'n', ';', $type), [1, 2]);
check(function ($query) {
    parse_str($query, $result);
    return $result;
}, ['a.b=1&+c d=%41&e', 'a[]=1&a[x][]=2&a[ ]=3', 'a[b.c=1&d[e]f=2&g[h][=3&[i]=4', 'a=1&a[b]=2&7=x']);
--EXPECT--
parse_url "https://u:p@h:80/a?b#c": ["scheme":"https","host":"h","port":80,"user":"u","pass":"p","path":"/a","query":"b","fragment":"c"]
parse_url "//h/a": ["host":"h","path":"/a"]
parse_url "h:80": ["host":"h","port":80]
parse_url "/a:1": false
parse_url "mailto:a@b": ["scheme":"mailto","path":"a@b"]
parse_url "file:///c:/d": ["scheme":"file","path":"c:/d"]
parse_url "?#": ["query":"","fragment":""]
parse_url "": ["path":""]
parse_url "http:///a": false
parse_url "//[::1]:99999": false
1: "n0=1.5;a+b%5B0%5D=%7E;a+b%5Bo%5D%5Bshown%5D%5B0%5D=1;n1=h"
2: "n0=1.5;a%20b%5B0%5D=~;a%20b%5Bo%5D%5Bshown%5D%5B0%5D=1;n1=h"
"a.b=1&+c d=%41&e": ["a_b":"1","c_d":"A","e":""]
"a[]=1&a[x][]=2&a[ ]=3": ["a":[0:"1","x":["2"],1:"3"]]
"a[b.c=1&d[e]f=2&g[h][=3&[i]=4": ["a_b_c":"1","d":["e":"2"],"g":["h":"3"]]
"a=1&a[b]=2&7=x": ["a":["b":"2"],7:"x"]
