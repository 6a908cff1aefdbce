--TEST--
Headers set the status until output starts
--FILE--
<?php
set_error_handler(fn ($level, $message) => print str_replace(__FILE__, 'FILE', $message) . "\n");
ob_start();
echo json_encode([headers_sent($file, $line), $file, $line, http_response_code()]), "\n";
foreach (['A: 1', "B: 1\r\nC: 2", "B: \0x", 'Location: /x', 'HTTP/1.1  404 Gone', "www-authenticate: x\n"] as $header) {
    header($header);
    echo json_encode(http_response_code()), "\n";
}
header('HTTP/1.1 500');
echo http_response_code(201), "\n";
header('Location: /y');
header_remove('a:');
echo http_response_code(), json_encode(headers_list()), "\n";
header_register_callback(fn () => header('A: 1', true, 418));
ob_end_flush();
echo json_encode([headers_sent($file, $line), $file === __FILE__, $line, http_response_code()]), "\n";
header('A: 1');
echo json_encode([http_response_code(200), ignore_user_abort(true), ignore_user_abort(), connection_aborted()]);
--EXPECT--
[false,"",0,false]
false
Header may not contain more than a single header, new line detected
false
Header may not contain NUL bytes
false
302
404
401
http_response_code(): Calling http_response_code() after header('HTTP/...') has no effect
500
Header to delete may not contain colon.
201[]
[true,true,15,418]
Cannot modify header information - headers already sent by (output started at FILE:15)
http_response_code(): Cannot set response code - headers already sent (output started at FILE:15)
[false,0,1,0]
