--TEST--
Guzzle makes plain and concurrent requests
--FILE--
<?php
require __DIR__ . '/client.inc';
// Debian's Guzzle is older than some of PHP's deprecations.
error_reporting(E_ALL & ~E_DEPRECATED);
set_include_path('/usr/share/php');
require 'GuzzleHttp/autoload.php';

use GuzzleHttp\{Client, Exception\TransferException, Handler\CurlHandler, Handler\CurlMultiHandler, HandlerStack, Promise\Utils};

$client = new Client(['base_uri' => HTTP, 'proxy' => [], 'handler' => HandlerStack::create(new CurlHandler())]);
$response = $client->get('/redirect');
echo $response->getStatusCode(), ' ', $response->getHeaderLine('Content-Type'), ' ', $response->getBody(), "\n";
echo $client->post('/body', ['json' => ['a' => 1]])->getBody(), "\n";
echo $client->put('/body', ['body' => str_repeat('x', 2_000_000)])->getBody()->getSize(), "\n";
echo $client->get(HTTPS . '/hello', ['verify' => CERTIFICATE])->getBody(), "\n";
foreach (['/nowhere', HTTPS . '/hello'] as $address) {
    try {
        $client->get($address);
    } catch (TransferException $error) {
        echo $error::class, "\n";
    }
}

$client = new Client(['base_uri' => HTTP, 'proxy' => [], 'handler' => HandlerStack::create(new CurlMultiHandler())]);
foreach (Utils::unwrap(array_map(fn ($name) => $client->getAsync("/meet?$name"), ['a', 'b', 'c'])) as $response) {
    echo $response->getBody(), "\n";
}
--EXPECT--
200 text/plain hello
{"a":1}
2000000
hello
GuzzleHttp\Exception\ClientException
GuzzleHttp\Exception\RequestException
a
b
c
