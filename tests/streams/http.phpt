--TEST--
http:// sends a body, follows a redirection and undoes chunking
--FILE--
<?php
$server = stream_socket_server('tcp://127.0.0.1:0');
$host = stream_socket_get_name($server, false);
if (($child = pcntl_fork()) === 0) {
    foreach (["302 Found\r\nLocation: /next\r\n\r\n", "200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n", "404 Not Found\r\n\r\n"] as $reply) {
        $client = stream_socket_accept($server, 10);
        echo str_replace([$host, "\r"], ['HOST', ''], rtrim(fread($client, 8192))), "|\n";
        fwrite($client, "HTTP/1.1 $reply");
        fclose($client);
    }
    exit;
}
$context = stream_context_create(['http' => ['method' => 'POST', 'header' => ['Content-Type: text/plain'], 'content' => 'body']]);
$results = [file_get_contents("http://$host/first?a=1", context: $context), http_get_last_response_headers(), @fopen("http://me:secret@$host", 'r')];
pcntl_waitpid($child, $status);
echo json_encode($results), "\n";
--EXPECT--
POST /first?a=1 HTTP/1.1
Host: HOST
Connection: close
Content-Length: 4
Content-Type: text/plain

body|
GET /next HTTP/1.1
Host: HOST
Connection: close|
GET / HTTP/1.1
Authorization: Basic bWU6c2VjcmV0
Host: HOST
Connection: close|
["hi",["HTTP\/1.1 302 Found","Location: \/next","HTTP\/1.1 200 OK"],false]
