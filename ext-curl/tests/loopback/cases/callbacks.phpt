--TEST--
Callbacks, and what they may do
--FILE--
<?php
require __DIR__ . '/client.inc';
show(request('/hello', [
    CURLOPT_HEADERFUNCTION => function ($handle, $line) { echo 'header ', json_encode($line), "\n"; return strlen($line); },
    CURLOPT_WRITEFUNCTION => function ($handle, $data) { echo curl_getinfo($handle, CURLINFO_HTTP_CODE), " $data\n"; return strlen($data); },
    CURLOPT_PREREQFUNCTION => function ($handle, $remote) { echo "to $remote\n"; return CURL_PREREQFUNC_OK; },
]));
show(request('/hello', [CURLOPT_WRITEFUNCTION => fn () => 0]));
$pieces = ['ab', 'cd'];
show(request('/body', [CURLOPT_UPLOAD => true, CURLOPT_INFILESIZE => 4, CURLOPT_READFUNCTION => function () use (&$pieces) { return array_shift($pieces) ?? ''; }]));
show(request('/hello', [CURLOPT_NOPROGRESS => false, CURLOPT_XFERINFOFUNCTION => fn () => 1]));
show(request('/hello', [CURLOPT_NOPROGRESS => false, CURLOPT_PROGRESSFUNCTION => function ($handle, ...$counts) use (&$last) { $last = $counts; }]));
echo json_encode($last), "\n";
show(request('/hello', [CURLOPT_VERBOSE => true, CURLOPT_DEBUGFUNCTION => function ($handle, $kind, $data) { if ($kind === CURLINFO_DATA_IN) echo "saw $data\n"; }]));

show(request('/hello', [CURLOPT_WRITEFUNCTION => function ($handle, $data) {
    show(request('/bytes?3'));
    attempt(fn () => curl_reset($handle));
    curl_setopt_array($handle, [CURLOPT_WRITEFUNCTION => null, CURLOPT_HTTPHEADER => ['X: 1']]);
    return strlen($data);
}]));
attempt(fn () => curl_exec(request('/hello', [CURLOPT_WRITEFUNCTION => fn () => throw new Exception('stop')])));
attempt(fn () => curl_exec(request('/hello', [CURLOPT_PREREQFUNCTION => fn () => 'yes'])));

$handle = curl_init();
curl_setopt($handle, CURLOPT_WRITEFUNCTION, fn () => $handle);
$weak = WeakReference::create($handle);
unset($handle);
gc_collect_cycles();
var_dump($weak->get());

curl_exec(request('/hello', [CURLOPT_HEADERFUNCTION => fn () => exit("leaving\n")]));
echo "not reached\n";
--EXPECT--
to 127.0.0.1
header "HTTP\/1.1 200 OK\r\n"
header "Content-Type: text\/plain\r\n"
header "Content-Length: 5\r\n"
header "\r\n"
200 hello
true [0]
false [23]
abcd [0]
false [42]
hello [0]
[5,5,0,0]
saw hello
hello [0]
xxx [0]
Error: curl_reset(): Attempt to reset cURL handle from a callback
true [0]
Exception: stop
TypeError: The CURLOPT_PREREQFUNCTION callback must return either CURL_PREREQFUNC_OK or CURL_PREREQFUNC_ABORT
NULL
leaving
