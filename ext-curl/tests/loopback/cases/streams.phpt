--TEST--
Streams as sources and targets
--FILE--
<?php
require __DIR__ . '/client.inc';
[$source, $body, $header, $log] = array_map(fn () => tmpfile(), range(1, 4));
fwrite($source, 'uploaded');
rewind($source);
show($handle = request('/body', [
    CURLOPT_UPLOAD => true, CURLOPT_INFILE => $source, CURLOPT_INFILESIZE => 8, CURLOPT_HTTPHEADER => ['Expect:'],
    CURLOPT_FILE => $body, CURLOPT_WRITEHEADER => $header, CURLOPT_VERBOSE => true, CURLOPT_STDERR => $log,
]));
array_map(rewind(...), [$body, $header, $log]);
echo json_encode([stream_get_contents($body), stream_get_contents($header), str_contains(stream_get_contents($log), '> PUT /body')]), "\n";

set_error_handler(function ($level, $message) { echo $message, "\n"; });
$handle = request('/hello', [CURLOPT_FILE => $body]);
fclose($body);
show($handle);
--EXPECT--
true [0]
["uploaded","HTTP\/1.1 200 OK\r\nContent-Type: text\/plain\r\nContent-Length: 8\r\n\r\n",true]
curl_exec(): CURLOPT_FILE resource has gone away, resetting to default
hellotrue [0]
