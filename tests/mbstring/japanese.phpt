--TEST--
Languages, detection, kana and variables
--FILE--
<?php
mb_language('ja');
echo mb_language(), ' ', implode(',', mb_detect_order()), ' ', mb_get_info('mail_charset'), "\n";
foreach (['SJIS', 'EUC-JP', 'JIS', 'UTF-8'] as $encoding) {
    echo mb_detect_encoding(mb_convert_encoding('日本語のテキスト', $encoding), 'auto', true), "\n";
}
foreach (['KV', 'H', 'k', 'hs', 'A', 'rn', 'C', 'M'] as $mode) {
    echo $mode, ' ', mb_convert_kana('ｶﾞﾊﾟｳﾞ　がパヴ ab1"ａ１', $mode), "\n";
}
try {
    mb_convert_kana('', 'Ar');
} catch (ValueError $e) {
    echo $e->getMessage(), "\n";
}
$text = "\x93\xfa\x96\x7b";
$nested = ['list' => [$text, 1], 'object' => (object) ['name' => $text]];
echo mb_convert_variables('UTF-8', 'auto', $text, $nested), " $text ", json_encode($nested, JSON_UNESCAPED_UNICODE), "\n";
--EXPECT--
Japanese ASCII,UTF-8 ISO-2022-JP
SJIS
EUC-JP
JIS
UTF-8
KV ガパヴ　がパヴ ab1"ａ１
H か゛は゜う゛　がパヴ ab1"ａ１
k ｶﾞﾊﾟｳﾞ　がﾊﾟｳﾞ ab1"ａ１
hs ｶﾞﾊﾟｳﾞ ｶﾞパヴ ab1"ａ１
A ｶﾞﾊﾟｳﾞ　がパヴ ａｂ１"ａ１
rn ｶﾞﾊﾟｳﾞ　がパヴ ab1"a1
C ｶﾞﾊﾟｳﾞ　ガパヴ ab1"ａ１
M ｶﾞﾊﾟｳﾞ　がパヴ ab1”ａ１
mb_convert_kana(): Argument #2 ($mode) must not combine 'A' and 'r' flags
SJIS 日本 {"list":["日本",1],"object":{"name":"日本"}}
