--TEST--
Traces, warnings and destructors are exact inside inlined calls
--FILE--
<?php
class Noisy { function __construct(public $name, public $loud) {} function __destruct() { if ($this->loud) echo "bye $this->name\n"; } }
class Api {
    function outer($n, $row) { $guard = new Noisy('outer', $n > 2997); return 1 + $this->inner($n, $row); }
    private function inner($n, $row) {
        $twice = fn($x) => $x * $row['factor'];
        if ($n === 2999) throw new LogicException('late');
        return $twice($n);
    }
}
function show($trace) { foreach ($trace as $frame) echo '  ', substr($frame['function'], 0, 8), ':', $frame['line'] ?? '', ' ', count($frame['args']), "\n"; }
set_error_handler(function ($level, $message, $file, $line) { echo "$message at $line\n"; show(debug_backtrace()); });
$api = new Api;
for ($i = $sum = 0; $i < 3000; $i++) {
    try {
        $sum += $api->outer($i, $i === 2998 ? [] : ['factor' => 2]);
        $kept = new Noisy("kept $i", $i > 2996);
    } catch (LogicException $e) {
        show($e->getTrace());
        unset($e);
    } finally {
        if ($i > 2997) echo "finally $i\n";
    }
}
echo $sum, "\n";
--EXPECT--
Undefined array key "factor" at 6
  {closure:6 4
  {closure:8 1
  inner:4 2
  outer:16 2
bye outer
bye kept 2997
finally 2998
bye outer
  inner:4 2
  outer:16 2
finally 2999
8988005
bye kept 2998
