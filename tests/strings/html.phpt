--TEST--
Escaping, unescaping and stripping HTML
--FILE--
<?php
require __DIR__ . '/check.inc';
$flags = [ENT_NOQUOTES, ENT_QUOTES | ENT_SUBSTITUTE, ENT_QUOTES | ENT_HTML5 | ENT_IGNORE, ENT_XML1 | ENT_QUOTES | ENT_DISALLOWED];
check('htmlspecialchars htmlentities', ["<'é\"fj\1>", "a\xe2\x82<"], $flags);
check('htmlspecialchars', ['&amp; &eacute; &#x41; &x; &'], [ENT_HTML401, ENT_XML1], [null], [false]);
check('htmlentities', ["\x80\xa4"], [ENT_QUOTES], ['cp1252', 'ISO-8859-15', 'latin9']);
check('html_entity_decode htmlspecialchars_decode', ['&lt;&apos;&#39;&euro;&#x1F600;&nvlt;&#1;&amp'], $flags);
check(fn($flags) => count(get_html_translation_table(HTML_ENTITIES, $flags)), $flags);
check('strip_tags', ['<p a=">">x</P> < y<br/><!-- > -->z<?php "?>" ?>!'], [null, '<p>', ['br']]);
--EXPECT--
htmlspecialchars "<'\303\251"fj\001>": "&lt;'\303\251"fj\001&gt;" "&lt;&#039;\303\251&quot;fj\001&gt;" "&lt;&apos;\303\251&quot;fj\001&gt;" "&lt;&apos;\303\251&quot;fj\357\277\275&gt;"
htmlspecialchars "a\342\202<": "" "a\357\277\275&lt;" "a&lt;" ""
htmlentities "<'\303\251"fj\001>": "&lt;'&eacute;"fj\001&gt;" "&lt;&#039;&eacute;&quot;fj\001&gt;" "&lt;&apos;&eacute;&quot;&fjlig;\001&gt;" "&lt;&apos;\303\251&quot;fj\357\277\275&gt;"
htmlentities "a\342\202<": "" "a\357\277\275&lt;" "a&lt;" ""
htmlspecialchars "&amp; &eacute; &#x41; &x; &": "&amp; &eacute; &#x41; &amp;x; &amp;" "&amp; &amp;eacute; &#x41; &amp;x; &amp;"
htmlentities "\200\244": "&euro;&curren;" "\200&euro;" <htmlentities(): Charset "latin9" is not supported, assuming UTF-8>""
html_entity_decode "&lt;&apos;&#39;&euro;&#x1F600;&nvlt;&#1;&amp": "<&apos;&#39;\342\202\254\360\237\230\200&nvlt;&#1;&amp" "<&apos;'\342\202\254\360\237\230\200&nvlt;&#1;&amp" "<''\342\202\254\360\237\230\200<\342\203\222&#1;&amp" "<''&euro;\360\237\230\200&nvlt;&#1;&amp"
htmlspecialchars_decode "&lt;&apos;&#39;&euro;&#x1F600;&nvlt;&#1;&amp": "<&apos;&#39;&euro;&#x1F600;&nvlt;&#1;&amp" "<&apos;'&euro;&#x1F600;&nvlt;&#1;&amp" "<''&euro;&#x1F600;&nvlt;&#1;&amp" "<''&euro;&#x1F600;&nvlt;&#1;&amp"
0: 251
11: 253
55: 1511
147: 5
strip_tags "<p a=">">x</P> < y<br/><!-- > -->z<?php "?>" ?>!": "x < yz!" "<p a="">x</P> < yz!" "x < y<br/>z!"
