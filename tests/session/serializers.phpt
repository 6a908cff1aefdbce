--TEST--
Each serializer keeps what the variables share
--FILE--
<?php
require __DIR__ . '/folder.inc';
foreach (['php', 'php_binary', 'php_serialize'] as $serializer) {
    session_start(['serialize_handler' => $serializer]);
    $_SESSION = ['a' => new stdClass(), 'n' => 1, 7 => 'numbered'];
    $_SESSION['b'] = $_SESSION['a'];
    $_SESSION['m'] = &$_SESSION['n'];
    attempt(function () {
        $text = session_encode();
        session_unset();
        session_decode($text);
        $_SESSION['m']++;
        return [$text, $_SESSION['n'], $_SESSION['a'] === $_SESSION['b']];
    });
    attempt(fn () => [session_decode('a|i:1'), session_status(), $_SESSION]);
}
--EXPECT--
session_encode(): Skipping numeric key 7
["a|O:8:\"stdClass\":0:{}n|i:1;b|r:1;m|R:2;",2,true]
session_decode(): Failed to decode session object. Session has been destroyed
[false,1,[]]
session_encode(): Skipping numeric key 7
["\u0001aO:8:\"stdClass\":0:{}\u0001ni:1;\u0001br:1;\u0001mR:2;",2,true]
session_decode(): Failed to decode session object. Session has been destroyed
[false,1,[]]
["a:5:{s:1:\"a\";O:8:\"stdClass\":0:{}s:1:\"n\";i:1;i:7;s:8:\"numbered\";s:1:\"b\";r:2;s:1:\"m\";R:3;}",2,true]
session_decode(): Failed to decode session object. Session has been destroyed
[false,1,[]]
