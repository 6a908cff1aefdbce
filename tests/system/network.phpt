--TEST--
Checks that need no name server
--FILE--
<?php
var_dump(in_array('127.0.0.1', array_column(net_get_interfaces()['lo']['unicast'], 'address')), gethostbyaddr('no address'));
foreach ([fn() => checkdnsrr(''), fn() => checkdnsrr('a.test', 'X'), fn() => dns_get_record('a.test', 4), fn() => dns_get_record('a.test', 0, raw: true)] as $call) {
    try { $call(); } catch (ValueError $error) { echo $error->getMessage(), "\n"; }
}
--EXPECTF--

Warning: gethostbyaddr(): Address is not a valid IPv4 or IPv6 address in %s on line %d
bool(true)
bool(false)
checkdnsrr(): Argument #1 ($hostname) must not be empty
checkdnsrr(): Argument #2 ($type) must be a valid DNS record type
dns_get_record(): Argument #2 ($type) must be a DNS_* constant
dns_get_record(): Argument #2 ($type) must be between 1 and 65535 when argument #5 ($raw) is true
