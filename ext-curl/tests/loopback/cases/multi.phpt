--TEST--
Concurrent transfers
--FILE--
<?php
require __DIR__ . '/client.inc';
$multi = curl_multi_init();
var_dump(curl_multi_setopt($multi, CURLMOPT_MAXCONNECTS, 8));
$handles = array_map(fn ($name) => request("/meet?$name"), ['a', 'b', 'c']);
$handles[] = request('/nowhere', [CURLOPT_FAILONERROR => true]);
foreach ($handles as $handle) curl_multi_add_handle($multi, $handle);
echo curl_multi_strerror(curl_multi_add_handle($multi, $handle)), ' ', curl_multi_errno($multi), "\n";
var_dump(curl_multi_get_handles($multi) === $handles);
var_dump((int) $handle === spl_object_id($handle), (int) $multi === spl_object_id($multi));
finish($multi);
while ($message = curl_multi_info_read($multi, $queued)) {
    $results[array_search($message['handle'], $handles, true)] = $message['result'];
}
foreach ($handles as $index => $handle) {
    echo json_encode([$results[$index], curl_errno($handle), curl_multi_getcontent($handle), curl_multi_remove_handle($multi, $handle)]), "\n";
}

$paused = false;
curl_multi_add_handle($multi, $handle = request('/hello', [CURLOPT_WRITEFUNCTION => function ($handle, $data) use (&$paused) {
    echo $paused ? "resumed with $data\n" : "pausing\n";
    return ($paused = !$paused) ? CURL_WRITEFUNC_PAUSE : strlen($data);
}]));
while (!$paused) curl_multi_exec($multi, $running);
curl_pause($handle, CURLPAUSE_CONT);
finish($multi);
curl_multi_close($multi);
var_dump(curl_multi_get_handles($multi));
--EXPECT--
bool(true)
The easy handle is already added to a multi handle 7
bool(true)
bool(true)
bool(true)
[0,0,"a",0]
[0,0,"b",0]
[0,0,"c",0]
[22,22,"",0]
pausing
resumed with hello
array(0) {
}
