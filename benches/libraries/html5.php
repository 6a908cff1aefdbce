<?php

// Parses readers' untidy comments with Masterminds' HTML5 parser into a DOM, and writes them out again.

declare(strict_types=1);

error_reporting(E_ALL & ~E_DEPRECATED);
set_include_path('/usr/share/php');
require 'Masterminds/HTML5/autoload.php';

function comment(int $paragraphs): string
{
    $pieces = [
        '<p style="color: #%06x; margin: %dpx auto; position: fixed">Plain <b>bold <i>both</b> words</i> &amp; more',
        '<a href="https://example.org/path/%d?q=a b&r=%d" onclick="steal()" target="_blank">a link</a>',
        '<ul><li>first %d<li>second <em>%d</em></ul>stray text',
        '<img src="/pictures/%d.png" width="%d" onerror="alert(1)"><script>alert(2)</script>',
        '<table border="1"><tr><td colspan="%d">cell<td>%d</table>',
        '<blockquote cite="javascript:go(%d)">Quoted — «text» %d<br></blockquote>',
    ];
    $html = '';
    for ($i = 0; $i < $paragraphs; $i++) {
        $html .= sprintf($pieces[mt_rand(0, 5)], mt_rand(1, 99_999), mt_rand(1, 300)) . "\n";
    }
    return $html;
}

$scale = (float) ($argv[1] ?? 1);
mt_srand(8);
$html5 = new Masterminds\HTML5();
$sum = 0;
for ($round = 0; $round < max(1, 2000 * $scale); $round++) {
    $sum = crc32($sum . $html5->saveHTML($html5->loadHTMLFragment(comment(mt_rand(3, 20)))));
}
printf("html5 %08x\n", $sum);
