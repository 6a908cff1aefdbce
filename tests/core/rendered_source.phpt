--TEST--
Source is coloured, or stripped of comments and spacing
--FILE--
<?php
set_error_handler(fn ($level, $message) => print "$message\n");
ini_set('highlight.comment', 'grey');
highlight_string("a<b>\t\"&<?php // c\n\$a = \"x{\$z}\" . __LINE__ . A\\B . 1.0; if (\$a->class) `a` ?>\nz");
$file = tempnam(sys_get_temp_dir(), 'source');
file_put_contents($file, "#!x\n<?php\n  // c\n \$a /* x */ = <<<E\n a\n E  ;\n  f(<<<'F'\nF);/**/1 ; ?> \n x");
echo "\n", php_strip_whitespace($file), "\n", strip_tags(show_source($file, true)), "\n";
unlink($file);
var_dump(highlight_file('/missing'), php_strip_whitespace('/missing'));
--EXPECT--
<pre><code style="color: #000000">a&lt;b&gt;    "&amp;<span style="color: #0000BB">&lt;?php </span><span style="color: grey">// c
</span><span style="color: #0000BB">$a </span><span style="color: #007700">= </span><span style="color: #DD0000">"x</span><span style="color: #007700">{</span><span style="color: #0000BB">$z</span><span style="color: #007700">}</span><span style="color: #DD0000">" </span><span style="color: #007700">. </span><span style="color: #0000BB">__LINE__ </span><span style="color: #007700">. </span><span style="color: #0000BB">A\B </span><span style="color: #007700">. </span><span style="color: #0000BB">1.0</span><span style="color: #007700">; if (</span><span style="color: #0000BB">$a</span><span style="color: #007700">-&gt;</span><span style="color: #0000BB">class</span><span style="color: #007700">) `</span><span style="color: #DD0000">a</span><span style="color: #007700">` </span><span style="color: #0000BB">?&gt;
</span>z</code></pre>
<?php
 $a = <<<E
 a
 E
; f(<<<'F'
F)
;1 ; ?> 
 x
&lt;?php
  // c
 $a /* x */ = &lt;&lt;&lt;E
 a
 E  ;
  f(&lt;&lt;&lt;'F'
F);/**/1 ; ?&gt; 
 x
highlight_file(/missing): Failed to open stream: No such file or directory
highlight_file(): Failed opening '/missing' for highlighting
php_strip_whitespace(/missing): Failed to open stream: No such file or directory
bool(false)
string(0) ""

