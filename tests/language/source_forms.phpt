--TEST--
Source as editors save it
--FILE--
<?php
require __DIR__ . '/attempt.inc';
$forms = [
    'crlf' => "<?php\r\n// note\r\necho <<<A\r\n  a\r\n  b\r\n  A, __LINE__;\r\n?>\r\nrest",
    'cr' => "<?php\r// note\recho __LINE__, <<<'A'\r a\r A;\r?>\rrest",
    'byte-order mark' => "\xEF\xBB\xBF<?php echo 1;",
    'latin-1' => "<?php \$caf\xE9 = '\xE9'; function \xE0() { return 1; } echo \$caf\xE9, \xE0();",
    'shebang' => "#!/usr/bin/env php\n<?php echo __LINE__;",
    'shebang and crlf' => "#!/usr/bin/env php\r\n<?php declare(strict_types=1); echo __LINE__;",
    'bare tag' => '<?php', 'empty' => '', 'comment at the end' => '<?php echo 1; // done', 'upper case' => "<?PHP\tECHO 1 ?>\n\n",
    'utf-16' => "\xFF\xFE<\0?\0p\0h\0p\0", 'no-break space' => "<?php echo\xC2\xA0 1;", 'end-of-file mark' => "<?php echo 1;\x1A",
];
$path = sys_get_temp_dir() . '/süß 文 ' . bin2hex(random_bytes(6)) . "\xE9.php";
foreach ($forms as $name => $source) {
    file_put_contents($path, $source);
    echo $name, ': ';
    ob_start();
    attempt(fn() => include $path);
    echo addcslashes(ob_get_clean(), "\0..\37\177..\377"), "\n";
}
unlink($path);
--EXPECT--
crlf: a\r\nb6rest1\n
cr: 3arest1\n
byte-order mark: \357\273\27711\n
latin-1: \35111\n
shebang: 21\n
shebang and crlf: 21\n
bare tag: 1\n
empty: 1\n
comment at the end: 11\n
upper case: 1\n1\n
utf-16: \377\376<\000?\000p\000h\000p\0001\n
no-break space: ParseError: syntax error, unexpected integer "1"\n
end-of-file mark: ParseError: syntax error, unexpected character 0x1A, expecting end of file\n
