--TEST--
Sockets on loopback: accepting, selecting, timing out and datagrams
--FILE--
<?php
$server = stream_socket_server('tcp://127.0.0.1:0');
$client = stream_socket_client('tcp://' . stream_socket_get_name($server, false));
$peer = stream_socket_accept($server, 5, $name);
var_dump($name === stream_socket_get_name($client, false));
fwrite($client, "one\ntwo");
[$read, $none] = [['peer' => $peer, 'client' => $client], null];
var_dump(stream_select($read, $none, $none, 5), array_keys($read), fgets($peer), fread($peer, 100));
stream_set_timeout($peer, 0, 1000);
var_dump(fread($peer, 1), stream_get_meta_data($peer)['timed_out'], feof($peer));
fclose($client);
stream_set_timeout($peer, 5);
var_dump(fread($peer, 1), feof($peer));
$server = stream_socket_server('udp://127.0.0.1:0', flags: STREAM_SERVER_BIND);
fwrite(stream_socket_client('udp://' . stream_socket_get_name($server, false)), 'ping');
var_dump(stream_socket_recvfrom($server, 100));
--EXPECT--
bool(true)
int(1)
array(1) {
  [0]=>
  string(4) "peer"
}
string(4) "one
"
string(3) "two"
bool(false)
bool(true)
bool(false)
string(0) ""
bool(true)
string(4) "ping"
