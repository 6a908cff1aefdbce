--TEST--
Running commands through the shell and with proc_open
--FILE--
<?php
var_dump(exec('printf "a  \nb\n"; exit 3', $lines, $code), $lines, $code, system('echo shown'), shell_exec('true'));
var_dump(escapeshellarg("it's"), escapeshellcmd('a "b" \'c; *'));
$process = proc_open(['sh', '-c', 'tr a-z A-Z; echo $WORD $PWD >&2; exit 5'], [['pipe', 'r'], ['pipe', 'w'], ['redirect', 1]], $pipes, '/', ['WORD' => 'hi', 'PATH' => '/usr/bin:/bin']);
fwrite($pipes[0], "quiet\n");
fclose($pipes[0]);
var_dump(stream_get_contents($pipes[1]), proc_close($process), pclose(popen('exit 2', 'r')));
--EXPECT--
shown
string(1) "b"
array(2) {
  [0]=>
  string(1) "a"
  [1]=>
  string(1) "b"
}
int(3)
string(5) "shown"
NULL
string(9) "'it'\''s'"
string(14) "a "b" \'c\; \*"
string(11) "QUIET
hi /
"
int(5)
int(2)
