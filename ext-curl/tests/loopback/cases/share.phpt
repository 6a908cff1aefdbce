--TEST--
Shared cookies and connections
--FILE--
<?php
require __DIR__ . '/client.inc';
$share = curl_share_init();
var_dump(curl_share_setopt($share, CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE), curl_share_setopt($share, CURLSHOPT_SHARE, 20));
echo curl_share_strerror(curl_share_errno($share)), "\n";
[$first, $second] = array_map(fn () => request('/cookie', [CURLOPT_SHARE => $share, CURLOPT_COOKIEFILE => '']), [1, 2]);
unset($share);
show($first);
show($second);
echo json_encode(curl_getinfo($second, CURLINFO_COOKIELIST)), "\n";

foreach ([1, 2] as $round) {
    $share = curl_share_init_persistent([CURL_LOCK_DATA_CONNECT, CURL_LOCK_DATA_DNS, CURL_LOCK_DATA_DNS]);
    show($handle = request('/hello', [CURLOPT_SHARE => $share]));
    echo json_encode($share->options), ' connects: ', curl_getinfo($handle, CURLINFO_NUM_CONNECTS), "\n";
}
--EXPECT--
bool(true)
bool(false)
Unknown share option
none [0]
flavour=oat [0]
["127.0.0.1\tFALSE\t\/\tFALSE\t0\tflavour\toat"]
hello [0]
[3,5] connects: 1
hello [0]
[3,5] connects: 0
