--TEST--
Tokens as arrays and as objects
--FILE--
<?php
$code = "<b><?php class A { const list = \"x{\$y}\"; } // end\n?>";
foreach ([0, TOKEN_PARSE] as $flags) {
    foreach (token_get_all(str_replace('{$y}', '', $code), $flags) as $token) echo is_array($token) ? token_name($token[0]) : $token, ' ';
    echo "\n";
}
class Word extends PhpToken {}
foreach (Word::tokenize($code) as $token) {
    if (!$token->isIgnorable()) echo $token::class, " {$token->getTokenName()} $token->line:$token->pos ", (int) $token->is([T_STRING, '{']), "\n";
}
try { token_get_all("<?php\n1 +;", TOKEN_PARSE); } catch (ParseError $e) { echo $e->getLine(), ': ', $e->getMessage(), "\n"; }
--EXPECT--
T_INLINE_HTML T_OPEN_TAG T_CLASS T_WHITESPACE T_STRING T_WHITESPACE { T_WHITESPACE T_CONST T_WHITESPACE T_LIST T_WHITESPACE = T_WHITESPACE T_CONSTANT_ENCAPSED_STRING ; T_WHITESPACE } T_WHITESPACE T_COMMENT T_WHITESPACE T_CLOSE_TAG 
T_INLINE_HTML T_OPEN_TAG T_CLASS T_WHITESPACE T_STRING T_WHITESPACE { T_WHITESPACE T_CONST T_WHITESPACE T_STRING T_WHITESPACE = T_WHITESPACE T_CONSTANT_ENCAPSED_STRING ; T_WHITESPACE } T_WHITESPACE T_COMMENT T_WHITESPACE T_CLOSE_TAG 
Word T_INLINE_HTML 1:0 0
Word T_CLASS 1:9 0
Word T_STRING 1:15 1
Word { 1:17 1
Word T_CONST 1:19 0
Word T_LIST 1:25 0
Word = 1:30 0
Word " 1:32 0
Word T_ENCAPSED_AND_WHITESPACE 1:33 0
Word T_CURLY_OPEN 1:34 1
Word T_VARIABLE 1:35 0
Word } 1:37 0
Word " 1:38 0
Word ; 1:39 0
Word } 1:41 0
Word T_CLOSE_TAG 2:50 0
2: syntax error, unexpected token ";"
