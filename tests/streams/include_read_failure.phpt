--TEST--
Source that fails while it is read is not run in part
--FILE--
<?php
class Source {
    public $context;
    private array $chunks;
    private string $ending;
    function stream_open($url) {
        $this->ending = substr($url, 9);
        $this->chunks = ['<?php echo "one\n";', ' echo "two\n";'];
        return true;
    }
    function stream_read() { return array_shift($this->chunks) ?? ($this->ending === 'empty' ? '' : false); }
    function stream_eof() { return $this->ending !== 'broken' && !$this->chunks; }
    function stream_stat() { return $this->ending === 'sized' ? ['size' => 33] : []; }
    function stream_set_option() { return false; }
}
stream_wrapper_register('source', Source::class);
foreach (['empty', 'false', 'sized', 'broken'] as $ending) var_dump(include "source://$ending");
try { require 'source://broken'; } catch (Error $error) { echo $error->getMessage(), "\n"; }
var_dump(file_get_contents('source://broken'));
print_r(array_slice(get_included_files(), 1));
--EXPECTF--
one
two
int(1)

Warning: include(): Failed opening 'source://false' for inclusion (include_path='%s') in %s on line 17
bool(false)
one
two
int(1)

Warning: include(): Failed opening 'source://broken' for inclusion (include_path='%s') in %s on line 17
bool(false)
Failed opening required 'source://broken' (include_path='%s')
string(33) "<?php echo "one\n"; echo "two\n";"
Array
(
    [0] => source://empty
    [1] => source://sized
)
