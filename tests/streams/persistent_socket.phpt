--TEST--
A persistent socket is used again until it is closed
--FILE--
<?php
$server = stream_socket_server('tcp://127.0.0.1:0');
[$host, $port] = explode(':', stream_socket_get_name($server, false));
$name = stream_socket_get_name(pfsockopen($host, $port), false);
$again = pfsockopen($host, $port);
var_dump(get_resource_type($again), stream_socket_get_name($again, false) === $name);
$accepted = stream_socket_accept($server);
fclose($again);
var_dump(fread($accepted, 1), feof($accepted), stream_socket_get_name(pfsockopen($host, $port), false) === $name);
--EXPECTF--
string(17) "persistent stream"
bool(true)
string(0) ""
bool(true)
bool(false)
