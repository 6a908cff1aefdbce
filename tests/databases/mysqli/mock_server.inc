<?php
// A server that does what MariaDB will not: MySQL's authentication plugins, and replies that are wrong.
// It prints its port, and then treats each client as the name of that client's user says.

const NONCE = 'abcdefghijklmnopqrst';
const PASSWORD = 'secret';
const OK = "\0\0\0\2\0\0\0";
const END = "\xfe\0\0\2\0";

final class Client
{
    private int $sequence = 0;

    public function __construct(private $socket) {}

    public function send(string ...$payloads): void
    {
        foreach ($payloads as $payload) {
            @fwrite($this->socket, pack('V', strlen($payload) | $this->sequence++ << 24) . $payload);
        }
    }

    public function receive(): string
    {
        $header = unpack('V', str_pad(stream_get_contents($this->socket, 4), 4, "\0"))[1];
        $this->sequence = ($header >> 24) + 1;
        return $header & 0xffffff ? stream_get_contents($this->socket, $header & 0xffffff) : '';
    }
}

function is_sent_encrypted(Client $client, OpenSSLAsymmetricKey $key): bool
{
    $client->send("\1" . openssl_pkey_get_details($key)['key']);
    openssl_private_decrypt($client->receive(), $masked, $key, OPENSSL_PKCS1_OAEP_PADDING);
    return ($masked ^ NONCE) === PASSWORD . "\0";
}

function authenticate(Client $client, string $user, string $proof, OpenSSLAsymmetricKey $key): bool
{
    $digest = hash('sha256', PASSWORD, true);
    $isProven = $proof === ($digest ^ hash('sha256', hash('sha256', $digest, true) . NONCE, true));
    if ($user === 'uncached') {
        $client->send("\1\4");
        return $client->receive() === "\2" && is_sent_encrypted($client, $key);
    }
    if (str_ends_with($user, '_password')) {
        $client->send("\xfe$user\0" . NONCE . "\0");
        $answer = $client->receive();
        return $user === 'sha256_password' ? is_sent_encrypted($client, $key) : rtrim($answer, "\0") === PASSWORD;
    }
    $isProven && $client->send("\1\3");
    return $isProven;
}

$column = "\3def\0\0\0\1a\0\x0c\x2d\0\1\0\0\0\xfd\0\0\0\0\0";
$replies = [
    'short row' => ["\1", $column, END, "\5ab", END],
    'short column' => ["\1", substr($column, 0, 12), END, END],
    'too many columns' => ["\xfe\xff\xff\xff\xff\xff\xff\xff\x7f"],
    'short status' => ["\0\xfc"],
    'cut off' => ["\1", $column, END, "\1a"],
    'asks for a file' => ["\xfb" . __FILE__],
];
$key = openssl_pkey_new(['private_key_bits' => 1024]);
$server = stream_socket_server('tcp://127.0.0.1:0');
echo explode(':', stream_socket_get_name($server, false))[1], "\n";
while ($socket = @stream_socket_accept($server, 60)) {
    $client = new Client($socket);
    $client->send("\x0a8.4.0\0\1\0\0\0" . substr(NONCE, 0, 8) . "\0\xff\xf7\xff\2\0\x2f\0\x15" . str_repeat("\0", 10) . substr(NONCE, 8) . "\0caching_sha2_password\0");
    [$user, $rest] = explode("\0", substr($client->receive(), 32), 2) + ['', ''];
    $client->send(authenticate($client, $user, substr($rest, 1, 32), $key) ? OK : "\xff\x15\4#28000Access denied");
    $client->receive();
    $client->send(...($replies[$user] ?? ["\1", $column, END, "\2ok", END]));
    if ($user === 'asks for a file') {
        echo strlen($client->receive()), " bytes of the file arrived\n";
        $client->send(OK);
    }
    fclose($socket);
}
