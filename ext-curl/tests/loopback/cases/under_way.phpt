--TEST--
A transfer that is under way keeps what libcurl is using
--FILE--
<?php
require __DIR__ . '/client.inc';
echo "Options\n";
show(request('/body', [CURLOPT_POSTFIELDS => 'the first body', CURLOPT_PREREQFUNCTION => function ($handle) {
    attempt(fn () => curl_setopt($handle, CURLOPT_POSTFIELDS, 'short'));
    return CURL_PREREQFUNC_OK;
}]));
$pieces = ['abcd'];
show(request('/body', [CURLOPT_UPLOAD => true, CURLOPT_INFILESIZE => 4, CURLOPT_READFUNCTION => function ($handle) use (&$pieces) {
    if ($pieces) attempt(fn () => curl_setopt($handle, CURLOPT_UPLOAD_BUFFERSIZE, 20000));
    return array_shift($pieces) ?? '';
}]));
show(request('/hello', [CURLOPT_VERBOSE => true, CURLOPT_DEBUGFUNCTION => function ($handle, $kind) {
    if ($kind === CURLINFO_HEADER_OUT) attempt(fn () => curl_setopt($handle, CURLOPT_CUSTOMREQUEST, 'GET'));
}]));
show(request('/hello', [CURLOPT_UPKEEP_INTERVAL_MS => 0, CURLOPT_HEADERFUNCTION => function ($handle, $line) {
    usleep(2000);
    curl_upkeep($handle);
    return strlen($line);
}]));

echo "Shares and resets\n";
$multi = curl_multi_init();
curl_share_setopt($share = curl_share_init(), CURLSHOPT_SHARE, CURL_LOCK_DATA_DNS);
curl_multi_add_handle($multi, $handle = request('/hello', [CURLOPT_SHARE => $share]));
attempt(fn () => curl_setopt($handle, CURLOPT_SHARE, curl_share_init()));
finish($multi);
attempt(fn () => curl_reset($handle));
curl_multi_add_handle($multi, $handle = request('/silence'));
curl_multi_exec($multi, $running);
attempt(fn () => curl_reset($handle));
curl_multi_remove_handle($multi, $handle);
attempt(fn () => curl_reset($handle));

function paused($multi, $resumed) {
    $isPaused = false;
    curl_multi_add_handle($multi, $handle = request('/hello', [CURLOPT_WRITEFUNCTION => function ($handle, $data) use (&$isPaused, $resumed) {
        if ($isPaused = !$isPaused) return CURL_WRITEFUNC_PAUSE;
        $resumed();
        return strlen($data);
    }]));
    while (!$isPaused) curl_multi_exec($multi, $running);
    return $handle;
}

echo "Removal after a nested callback\n";
$multi = curl_multi_init();
$handle = paused($multi, fn () => null);
curl_multi_add_handle($multi, request('/hello', [CURLOPT_WRITEFUNCTION => function ($own, $data) use ($multi, $handle) {
    curl_pause($handle, CURLPAUSE_CONT);
    echo curl_multi_strerror(curl_multi_remove_handle($multi, $own)), "\n";
    return strlen($data);
}]));
finish($multi);

echo "A callback that frees the multi handle\n";
$multi = curl_multi_init();
$handle = paused($multi, function () use (&$multi) { $multi = null; });
curl_multi_add_handle($multi, request('/hello'));
curl_pause($handle, CURLPAUSE_CONT);
unset($handle);
echo "done\n";
--EXPECT--
Options
false
the first body [0]
false
abcd [0]
false
hello [0]
hello [0]
Shares and resets
false
null
Error: curl_reset(): Attempt to reset cURL handle during a transfer
null
Removal after a nested callback
API function called from within callback
A callback that frees the multi handle
done
