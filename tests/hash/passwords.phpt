--TEST--
Password hashes
--FILE--
<?php
require __DIR__ . '/../strings/check.inc';
check('crypt', ['secret'], ['ab', '_J9..rasm', '$1$salt$', '$2y$04$abcdefghijklmnopqrstuu', '$5$rounds=1000$salt$', '*0', '']);
check(function ($scheme) {
    $options = ['cost' => 4, 'memory_cost' => 64, 'time_cost' => 1];
    $hash = password_hash('secret', $scheme, $options);
    return [
        password_verify('secret', $hash), password_verify('Secret', $hash), password_get_info($hash),
        password_needs_rehash($hash, $scheme, $options), password_needs_rehash($hash, $scheme),
    ];
}, [null, PASSWORD_ARGON2ID, 1, 'none']);
--EXPECT--
crypt "secret": "abNANd1rDfiNc" "_J9..rasmz0.F/jqjWck" "$1$salt$ez2vlPGdaLYkJam5pWs/Y1" "$2y$04$abcdefghijklmnopqrstuu2r9OfJnfCsdneAXAGHnS4UpFFP8WIrW" "$5$rounds=1000$salt$CCvcOM6b7TEJDPb37Aec/9UpOg4QhPNAxPpL9ZzjTB7" "*1" "*0"
NULL: [true,false,["algo":"2y","algoName":"bcrypt","options":["cost":4]],false,true]
"argon2id": [true,false,["algo":"argon2id","algoName":"argon2id","options":["memory_cost":64,"time_cost":1,"threads":1]],false,true]
1: [true,false,["algo":"2y","algoName":"bcrypt","options":["cost":4]],false,true]
"none": <ValueError: password_hash(): Argument #2 ($algo) must be a valid password hashing algorithm>
