--TEST--
A script's wrapper serves reads, writes, status and include, and is closed with its last reference
--FILE--
<?php
class Shelf {
    static $files = [];
    public $context, $name, $at = 0;
    function stream_open($url, $mode) { $this->name = $url; if ($mode[0] === 'w') self::$files[$url] = ''; return isset(self::$files[$url]); }
    function stream_read($n) { $s = substr(self::$files[$this->name], $this->at, $n); $this->at += strlen($s); return $s; }
    function stream_write($s) { self::$files[$this->name] .= $s; return strlen($s); }
    function stream_eof() { return $this->at >= strlen(self::$files[$this->name]); }
    function stream_stat() { return $this->url_stat($this->name); }
    function stream_set_option() { return false; }
    function stream_close() { echo "close $this->name\n"; }
    function url_stat($url) { return isset(self::$files[$url]) ? ['mode' => 0100644, 'size' => strlen(self::$files[$url])] : false; }
    function unlink($url) { unset(self::$files[$url]); return true; }
}
stream_wrapper_register('shelf', Shelf::class);
file_put_contents('shelf://lib/a.php', '<?php echo __FILE__, "\n"; return 7;');
var_dump(filesize('shelf://lib/a.php'), is_file('shelf://none'), include_once 'shelf://lib/a.php');
set_include_path('.:shelf://lib');
var_dump(include 'a.php');
$stream = fopen('shelf://lib/a.php', 'r');
var_dump(fread($stream, 5), ftell($stream), feof($stream));
$stream = null;
echo "released\n";
$last = fopen('shelf://last', 'w');
var_dump(unlink('shelf://lib/a.php'), @fopen('shelf://lib/a.php', 'r'));
--EXPECT--
close shelf://lib/a.php
close shelf://lib/a.php
shelf://lib/a.php
int(36)
bool(false)
int(7)
close shelf://lib/a.php
shelf://lib/a.php
int(7)
string(5) "<?php"
int(5)
bool(false)
close shelf://lib/a.php
released
bool(true)
bool(false)
close shelf://last
