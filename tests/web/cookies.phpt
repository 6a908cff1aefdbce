--TEST--
setcookie checks its name, value and options
--FILE--
<?php
ob_start();
foreach ([
    fn() => setcookie('a', 'b c', ['Expires' => 5, 'samesite' => 'Lax', 'secure' => true, 'partitioned' => true]),
    fn() => setcookie(''),
    fn() => setcookie('a=b'),
    fn() => setrawcookie('a', 'b c'),
    fn() => setcookie('a', 'b', 0, 'c d'),
    fn() => setcookie('a', 'b', domain: 'c,d'),
    fn() => setcookie('a', 'b', PHP_INT_MAX),
    fn() => setcookie('a', 'b', ['colour' => 1]),
    fn() => setcookie('a', 'b', [1]),
    fn() => setcookie('a', 'b', [], '/'),
    fn() => setcookie('a', 'b', ['partitioned' => true]),
    fn() => setcookie('a', 'b', ['samesite' => "Lax\r\nX: y"]),
] as $case) {
    try {
        var_dump($case());
    } catch (Error $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
ob_end_flush();
var_dump(setcookie('late'));
--EXPECTF--
bool(true)
ValueError: setcookie(): Argument #1 ($name) must not be empty
ValueError: setcookie(): Argument #1 ($name) cannot contain "=", ",", ";", " ", "\t", "\r", "\n", "\013", or "\014"
ValueError: setrawcookie(): Argument #2 ($value) cannot contain ",", ";", " ", "\t", "\r", "\n", "\013", or "\014"
ValueError: setcookie(): "path" option cannot contain ",", ";", " ", "\t", "\r", "\n", "\013", or "\014"
ValueError: setcookie(): "domain" option cannot contain ",", ";", " ", "\t", "\r", "\n", "\013", or "\014"
ValueError: setcookie(): "expires" option cannot have a year greater than 9999
ValueError: setcookie(): option "colour" is invalid
ValueError: setcookie(): option array cannot have numeric keys
ArgumentCountError: setcookie(): Expects exactly 3 arguments when argument #3 ($expires_or_options) is an array
ValueError: setcookie(): "partitioned" option cannot be used without "secure" option

Warning: Header may not contain more than a single header, new line detected in %s on line 15
bool(false)

Warning: Cannot modify header information - headers already sent by (output started at %s:23) in %s on line 24
bool(false)
