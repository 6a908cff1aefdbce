--TEST--
Making, reading, writing and describing keys
--INI--
extension=openssl
--FILE--
<?php
require __DIR__ . '/report.inc';
$public_of = fn ($key) => openssl_pkey_get_public(openssl_pkey_get_details($key)['key']);
foreach ([
    'rsa' => ['private_key_bits' => 1024],
    'dsa' => ['private_key_type' => OPENSSL_KEYTYPE_DSA, 'private_key_bits' => 1024],
    'ec' => ['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1'],
    'ed25519' => ['private_key_type' => OPENSSL_KEYTYPE_ED25519],
    'x448' => ['private_key_type' => OPENSSL_KEYTYPE_X448],
] as $type => $options) {
    $details = openssl_pkey_get_details($key = openssl_pkey_new($options));
    attempt(fn () => [array_keys($details), $details['bits'], $details['type'], array_keys($details[$type]), array_keys(openssl_pkey_get_details($public_of($key))[$type])]);
    openssl_pkey_export($key, $pem, 'secret');
    $same = fn ($other) => $other && openssl_pkey_get_details($other) === $details;
    attempt(fn () => [strtok($pem, "\n"), ...array_map($same, [
        openssl_pkey_new([$type => $details[$type]]), openssl_pkey_get_private($pem, 'secret'), openssl_get_privatekey([$pem, 'secret']),
        openssl_pkey_get_private($pem, 'wrong'), openssl_pkey_get_private($pem), openssl_pkey_get_public($pem),
    ])]);
}
$prime = hex2bin('FFFFFFFFFFFFFFFFC90FDAA22168C234C4C6628B80DC1CD129024E088A67CC74020BBEA63B139B22514A08798E3404DDEF9519B3CD3A431B302B0A6DF25F14374FE1356D6D51C245E485B576625E7EC6F44C42E9A63A3620FFFFFFFFFFFFFFFF');
foreach ([['x25519' => []], ['ec' => ['curve_name' => 'secp384r1']], ['dh' => ['p' => $prime, 'g' => "\2"]]] as $options) {
    [$ours, $theirs] = [openssl_pkey_new($options), openssl_pkey_new($options)];
    attempt(fn () => is_string($secret = openssl_pkey_derive($public_of($theirs), $ours)) && $secret === openssl_pkey_derive($public_of($ours), $theirs));
}
attempt(fn () => openssl_dh_compute_key(openssl_pkey_get_details($theirs)['dh']['pub_key'], $ours) === openssl_pkey_derive($public_of($ours), $theirs));
attempt(fn () => openssl_pkey_get_details(openssl_pkey_new(['ec' => ['curve_name' => 'prime256v1', 'd' => "\1"]]))['ec']['curve_oid']);

$path = tempnam(sys_get_temp_dir(), 'key');
attempt(fn () => [openssl_pkey_export_to_file('file://' . __DIR__ . '/key.pem', $path), file_get_contents($path) === file_get_contents(__DIR__ . '/key.pem')]);
unlink($path);
foreach ([['private_key_bits' => 8], ['private_key_type' => 99], ['private_key_type' => OPENSSL_KEYTYPE_EC], ['curve_name' => 'round', 'private_key_type' => OPENSSL_KEYTYPE_EC], ['rsa' => []]] as $options) {
    attempt(fn () => openssl_pkey_new($options));
}
foreach (['junk', 1, [], $public_of($ours), "file://a\0b"] as $bad) attempt(fn () => openssl_pkey_get_private($bad));
attempt(fn () => openssl_pkey_get_public($ours));
attempt(fn () => in_array('secp521r1', openssl_get_curve_names()));
--EXPECT--
[["bits","key","rsa","type"],1024,0,["n","e","d","p","q","dmp1","dmq1","iqmp"],["n","e"]]
["-----BEGIN ENCRYPTED PRIVATE KEY-----",true,true,true,false,false,false]
[["bits","key","dsa","type"],1024,1,["p","q","g","priv_key","pub_key"],["p","q","g","pub_key"]]
["-----BEGIN ENCRYPTED PRIVATE KEY-----",true,true,true,false,false,false]
[["bits","key","ec","type"],256,3,["curve_name","curve_oid","x","y","d"],["curve_name","curve_oid","x","y"]]
["-----BEGIN ENCRYPTED PRIVATE KEY-----",true,true,true,false,false,false]
[["bits","key","ed25519","type"],256,5,["priv_key","pub_key"],["pub_key"]]
["-----BEGIN ENCRYPTED PRIVATE KEY-----",true,true,true,false,false,false]
[["bits","key","x448","type"],448,6,["priv_key","pub_key"],["pub_key"]]
["-----BEGIN ENCRYPTED PRIVATE KEY-----",true,true,true,false,false,false]
true
true
true
true
"1.2.840.10045.3.1.7"
[true,true]
openssl_pkey_new(): Private key length must be at least 384 bits, configured to 8
false
openssl_pkey_new(): Unsupported private key type
false
openssl_pkey_new(): Missing configuration value: "curve_name" not set
false
openssl_pkey_new(): Unknown elliptic curve (short) name round
false
false
false
false
ValueError: Key array must be of the form array(0 => key, 1 => phrase)
openssl_pkey_get_private(): Supplied key param is a public key
false
ValueError: openssl_pkey_get_private(): Argument #1 ($private_key) must not contain any null bytes
openssl_pkey_get_public(): Don't know how to get public key from this private key
false
true
