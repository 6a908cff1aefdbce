--TEST--
Links and forms carry variables, but not to other sites
--INI--
url_rewriter.tags="a=href,form="
url_rewriter.hosts=own.example
--FILE--
<?php
output_add_rewrite_var('a b', '<1>');
?>
<a href="page?x=1#end"><A class=x HREF='//own.example'><a href=#top><a href="mailto:al@own.example">
<a href="https://other.example/"><img src="picture"><a title="href" href = plain>
<form action="/send"></form><form action="https://other.example/"></form>
<?php
ob_flush();
output_reset_rewrite_vars();
echo '<a href="page">';
--EXPECT--
<a href="page?x=1&a%20b=%3C1%3E#end"><A class=x HREF='//own.example/?a%20b=%3C1%3E'><a href=#top><a href="mailto:al@own.example">
<a href="https://other.example/"><img src="picture"><a title="href" href = plain?a%20b=%3C1%3E>
<form action="/send"><input type="hidden" name="a b" value="&lt;1&gt;" /></form><form action="https://other.example/"></form>
<a href="page">
