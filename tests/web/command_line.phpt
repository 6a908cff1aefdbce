--TEST--
The command line has no web request
--FILE--
<?php
header('Location: /elsewhere');
echo json_encode([PHP_SAPI, headers_list(), http_response_code(), connection_status()]), "\n";
echo json_encode(array_map('function_exists', ['fastcgi_finish_request', 'frankenphp_handle_request', 'apache_request_headers'])), "\n";
echo json_encode([opcache_reset(), opcache_invalidate(__FILE__), is_uploaded_file(__FILE__), move_uploaded_file(__FILE__, 'moved')]), "\n";

function getallheaders() { return 'a polyfill'; }
echo getallheaders(), "\n";

foreach ([null, ['colour' => 1], [1], ['' => 1], ['post_max_size' => []], ['POST_MAX_SIZE' => '1M']] as $options) {
    try {
        request_parse_body($options);
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
--EXPECTF--
["cli",[],302,0]
[false,false,false]
[false,false,false,false]
a polyfill
RequestParseBodyException: Request does not provide a content type
ValueError: Invalid key "colour" in $options argument
ValueError: Invalid integer key in $options argument
ValueError: Invalid empty string key in $options argument
ValueError: Invalid array value in $options argument
RequestParseBodyException: Request does not provide a content type
