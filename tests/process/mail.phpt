--TEST--
mail writes to the command in sendmail_path
--INI--
sendmail_path="sh -c 'tr \\r R && exit $0'"
--FILE--
<?php
function send(...$arguments) {
    try { var_dump(mail(...$arguments)); } catch (Error $error) { echo $error::class, ': ', $error->getMessage(), "\n"; }
}
send("a@example.test\nBcc: b@example.test ", "Long\r\n subject", "Body\n", "From: c@example.test\r\n", '0');
send('a', 's', 'm', ['X-A' => ['1', '2'], 'From' => "c\r\n d"], '75');
send('a', 's', 'm', [], '3');
send('a', 's', 'm', "A: 1\r\n\r\nbody");
$refused = [['To' => 'b'], ['subject' => 's'], ['x'], ['Cc' => ['b']], ['A' => 1], ['A' => ['k' => 'v']], ['A' => [null]], ['A:' => 'v'], ['A' => "\n"], ['A' => "\r\nB"], ['A' => "\r"], ['A' => "\0"]];
foreach ($refused as $headers) {
    send('a', 's', 'm', $headers);
}
--EXPECTF--
To: a@example.test Bcc: b@example.test
Subject: Long
 subject
FRom: c@example.test

Body

bool(true)
To: a
Subject: s
X-A: 1
X-A: 2
FRom: c
 d

m
bool(true)
To: a
Subject: s

m

Warning: mail(): Sendmail exited with non-zero exit code 3 in %s on line %d
bool(false)

Warning: mail(): Multiple or malformed newlines found in additional_header in %s on line %d
bool(false)
ValueError: The additional headers cannot contain the "To" header
ValueError: The additional headers cannot contain the "Subject" header
TypeError: Header name cannot be numeric, 0 given
TypeError: Header "cc" must be of type string, array given
TypeError: Header "A" must be of type array|string, int given
TypeError: Header "A" must only contain numeric keys, "k" found
TypeError: Header "A" must only contain values of type string, null found
ValueError: Header name "A:" contains invalid characters
ValueError: Header "A" contains LF character that is not allowed in the header
ValueError: Header "A" contains CRLF characters that are used as a line separator and are not allowed in the header
ValueError: Header "A" contains CR character that is not allowed in the header
ValueError: Header "A" contains NULL character that is not allowed in the header
