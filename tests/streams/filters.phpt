--TEST--
Builtin and scripted filters, on both sides and in php://filter
--FILE--
<?php
class Brackets extends php_user_filter {
    function filter($in, $out, &$consumed, $closing): int {
        while ($bucket = stream_bucket_make_writeable($in)) {
            $consumed += $bucket->datalen;
            $bucket->data = "[$bucket->data]";
            stream_bucket_append($out, $bucket);
        }
        if ($closing) stream_bucket_append($out, stream_bucket_new($this->stream, "$this->params\n"));
        return PSFS_PASS_ON;
    }
    function onClose(): void { echo "closed $this->filtername\n"; }
}
stream_filter_register('brackets.*', Brackets::class);
$out = fopen('php://output', 'w');
$filter = stream_filter_append($out, 'brackets.square', params: 'end');
stream_filter_prepend($out, 'string.rot13');
var_dump(fwrite($out, 'abc'), stream_filter_remove($filter));
foreach (['string.toupper|convert.base64-encode' => 'a b', 'convert.base64-decode' => 'YW Jj', 'dechunk' => "2\r\nab\r\n1;x\r\nc\r\n0\r\n\r\n",
    'convert.quoted-printable-encode' => 'é=', 'convert.quoted-printable-decode' => "=41=\r\nb", 'zlib.deflate|zlib.inflate' => 'round',
    'convert.iconv.latin1.utf-8' => "\xe9"] as $names => $text) {
    var_dump(file_get_contents("php://filter/read=$names/resource=data:," . rawurlencode($text)));
}
--EXPECT--
[nop]end
closed brackets.square
int(3)
bool(true)
string(4) "QSBC"
string(3) "abc"
string(3) "abc"
string(9) "=C3=A9=3D"
string(2) "Ab"
string(5) "round"
string(2) "é"
