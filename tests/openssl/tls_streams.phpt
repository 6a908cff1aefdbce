--TEST--
TLS streams verify their peers by default
--EXTENSIONS--
openssl
--FILE--
<?php
require __DIR__ . '/report.inc';
// A certificate that is valid today, whichever day that is.
$key = openssl_pkey_get_private('file://' . __DIR__ . '/key.pem');
[$settings, $certificate] = [__FILE__ . '.cnf', __FILE__ . '.pem'];
file_put_contents($settings, "[req]\ndistinguished_name = name\n[name]\n[own]\nbasicConstraints = critical, CA:TRUE\nsubjectAltName = DNS:example.test, IP:127.0.0.1\n");
$options = ['config' => $settings, 'x509_extensions' => 'own', 'digest_alg' => 'sha256'];
openssl_x509_export_to_file(openssl_csr_sign(openssl_csr_new(['commonName' => 'example.test'], $key, $options), null, $key, 1, $options), $certificate);
$identity = ['local_cert' => $certificate, 'local_pk' => __DIR__ . '/key.pem', 'alpn_protocols' => 'h2,http/1.1'];
$trusting = ['cafile' => $certificate];
$ssl = fn(array $options) => stream_context_create(['ssl' => $options]);
$server = stream_socket_server('tls://127.0.0.1:0', context: $ssl($identity));
$host = stream_socket_get_name($server, false);
set_error_handler(function ($level, $message) use ($host) { echo str_replace($host, 'HOST', $message), "\n"; });
$clients = [
    [],
    $trusting + ['alpn_protocols' => 'spdy,http/1.1'],
    $trusting + ['peer_name' => 'other.test'],
    $trusting + ['peer_name' => 'example.test', 'crypto_method' => STREAM_CRYPTO_METHOD_TLSv1_2_CLIENT],
    ['allow_self_signed' => true, 'peer_fingerprint' => openssl_x509_fingerprint('file://' . $trusting['cafile'])],
    ['verify_peer' => false, 'peer_fingerprint' => ['sha256' => 'abc']],
];
if (($child = pcntl_fork()) === 0) {
    set_error_handler(fn() => true);
    for ($left = count($clients) + 2; $left > 0; $left--) {
        if ($client = stream_socket_accept($server, 10)) {
            while (trim((string) fgets($client)) !== '');
            fwrite($client, "HTTP/1.0 200 OK\r\n\r\n" . str_repeat('x', 100_000));
            fclose($client);
        }
    }
    exit;
}
foreach ($clients as $options) {
    $context = $ssl($options + ['capture_peer_cert' => true]);
    if ($stream = stream_socket_client("tls://$host", context: $context)) {
        ['protocol' => $protocol, 'alpn_protocol' => $alpn] = stream_get_meta_data($stream)['crypto'] + ['alpn_protocol' => '-'];
        fwrite($stream, "GET / HTTP/1.0\r\n\r\n");
        $peer = openssl_x509_parse(stream_context_get_options($context)['ssl']['peer_certificate'])['subject']['CN'];
        attempt(fn() => [$protocol, $alpn, $peer, strlen(stream_get_contents($stream)), feof($stream)]);
    }
}
attempt(fn() => [strlen(file_get_contents("https://$host/", context: $ssl($trusting))), http_get_last_response_headers()]);
attempt(fn() => file_get_contents("https://$host/"));
pcntl_waitpid($child, $status);

echo "-- Started later, without blocking\n";
$listener = stream_socket_server('tcp://127.0.0.1:0', context: $ssl($identity));
$client = stream_socket_client(stream_socket_get_name($listener, false), context: $ssl($trusting));
$accepted = stream_socket_accept($listener);
stream_set_blocking($client, false);
stream_set_blocking($accepted, false);
for ($states = [0, 0]; in_array(0, $states, true);) {
    $states[0] = $states[0] ?: stream_socket_enable_crypto($client, true, STREAM_CRYPTO_METHOD_TLS_CLIENT);
    $states[1] = $states[1] ?: stream_socket_enable_crypto($accepted, true, STREAM_CRYPTO_METHOD_TLS_SERVER);
}
for ($sent = $unsent = random_bytes(1 << 20), $received = ''; strlen($received) < strlen($sent);) {
    $unsent = substr($unsent, fwrite($client, $unsent));
    $received .= fread($accepted, 1 << 16);
}
attempt(fn() => [$states, $received === $sent, fread($client, 1), feof($client)]);
attempt(fn() => stream_socket_enable_crypto($client, false));
attempt(fn() => stream_socket_enable_crypto($client, true));
--CLEAN--
<?php
array_map(unlink(...), glob(__DIR__ . '/tls_streams.php.*'));
--EXPECTF--
stream_socket_client(): SSL operation failed with code 1. OpenSSL Error messages:
error:0A000086:SSL routines::certificate verify failed
stream_socket_client(): Failed to enable crypto
stream_socket_client(): Unable to connect to tls://HOST (Unknown error)
["TLSv1.3","http/1.1","example.test",100019,true]
stream_socket_client(): Peer certificate CN=`example.test' did not match expected CN=`other.test'
stream_socket_client(): Failed to enable crypto
stream_socket_client(): Unable to connect to tls://HOST (Unknown error)
["TLSv1.2","-","example.test",100019,true]
["TLSv1.3","-","example.test",100019,true]
stream_socket_client(): peer_fingerprint match failure
stream_socket_client(): Failed to enable crypto
stream_socket_client(): Unable to connect to tls://HOST (Unknown error)
[100000,["HTTP/1.0 200 OK"]]
file_get_contents(): SSL operation failed with code 1. OpenSSL Error messages:
error:0A000086:SSL routines::certificate verify failed
file_get_contents(): Failed to enable crypto
file_get_contents(https://HOST/): Failed to open stream: operation failed
false
-- Started later, without blocking
[[true,true],true,"",false]
false
ValueError: stream_socket_enable_crypto(): Argument #3 ($crypto_method) must be specified when enabling encryption
