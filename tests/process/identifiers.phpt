--TEST--
uniqid, ftok and Internet addresses
--FILE--
<?php
var_dump(uniqid() !== uniqid(), preg_match('/^p[0-9a-f]{13}[0-9][.][0-9]{8}$/', uniqid('p', true)), ftok(__DIR__, 'a') >> 24);
var_dump(long2ip(ip2long('192.0.2.1') + 1), ip2long('1.2'), inet_ntop(inet_pton('2001:0db8:0::1')), getservbyname('no such', 'tcp'));
--EXPECT--
bool(true)
int(1)
int(97)
string(9) "192.0.2.2"
bool(false)
string(11) "2001:db8::1"
bool(false)
