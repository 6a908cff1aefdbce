--TEST--
crypt takes any salt that PHP does, and each variant of bcrypt
--FILE--
<?php
$salt = '$04$/OK.fbVrR/bpIqNJ5ianF.';
foreach (['$1$a+b=c/d e$', '$1$', '$5$a+b$', '$5$rounds=1000$' . str_repeat('s', 20), '$6$rounds=1001$a b$', '$6$rounds=9$a$', "\$2a$salt", "\$2x$salt", "\$2y$salt", "\$2z$salt", '$2y$04$short', 'ab', '_J9..rasm'] as $setting) {
    foreach (['', "\xff\xff\xa3", str_repeat('long', 20)] as $password) {
        echo strtr(crypt($password, $setting), '%', '_'), "\n";
    }
}
--EXPECTF--
$1$a+b=c/d $vppDo/ZHqgDHoox4HW/PR1
$1$a+b=c/d $B1q5muL4CV4F3XjQCsBKI.
$1$a+b=c/d $LkiEkqgFfgoe2ykLnu3xO/
$1$$qRPK7m23GJusamGpoGLby/
$1$$QPQXZ6H3s0oFGm7fmyaXi.
$1$$aqbP0pUNWn.S0Ko3CM/y90
$5$a+b$JjSPrIQU1qwPbhuuAF7Wa6okQrAftdMg9bRWdbougE6
$5$a+b$R313TuXXVbg0rThkELAaRPMmJsblJb26/lhvDiE98m5
$5$a+b$ctkQc8EGSMqgbX8lGIlIogK7feff107Z1f6RBCufeH3
$5$rounds=1000$ssssssssssssssss$ipG54rIwjbHHCCDAWrCAJnhvc/G1N2m5yGiilAnlml2
$5$rounds=1000$ssssssssssssssss$N0xdnM9pGbDvo1ONvElih1.5zq2F1p.vHJzky908yr/
$5$rounds=1000$ssssssssssssssss$OH75T9/EB3Cxs0PnLCR.Tzp/k7iqUhUW6OXMEzR.8fB
$6$rounds=1001$a b$T0.w4gekIw6KKR7GW2MEwWTMQA/KrmCGV/BgwVMmaCj0tvObdCXwiJy7LYcUyBpg4GrF4TA2xHvS5GQmenV7E1
$6$rounds=1001$a b$c1Cx1eOgNLTz7xqVeF8u7bRjEohEGxTOf7K3fgcIDtk6Q7aIgX1qI6SbTs..l0oUzDDYSYha6GaH1zX4tUmhu/
$6$rounds=1001$a b$GXKBR/zYmwKlhvOGrc6k3LAjeAUp9bxYzRfdckXNPgdUGTPVZzGpb5a75bWy2GQoPB3dGf7K.L9PypqbW.y.i/
*0
*0
*0
$2a$04$/OK.fbVrR/bpIqNJ5ianF.wdBKudyyroECOpLvv3jdJuqJkVNc7se
$2a$04$/OK.fbVrR/bpIqNJ5ianF.Ias9ej8rVP83dbQWecz/ebYDer7Sfq6
$2a$04$/OK.fbVrR/bpIqNJ5ianF.LSdNRgv6QGHDc7EWPZWkreIJHXlf3Ve
$2x$04$/OK.fbVrR/bpIqNJ5ianF.wdBKudyyroECOpLvv3jdJuqJkVNc7se
$2x$04$/OK.fbVrR/bpIqNJ5ianF.79F7iyfPXU.AMPgYp2WOmvgKQ4Ez/5.
$2x$04$/OK.fbVrR/bpIqNJ5ianF.LSdNRgv6QGHDc7EWPZWkreIJHXlf3Ve
$2y$04$/OK.fbVrR/bpIqNJ5ianF.wdBKudyyroECOpLvv3jdJuqJkVNc7se
$2y$04$/OK.fbVrR/bpIqNJ5ianF.79F7iyfPXU.AMPgYp2WOmvgKQ4Ez/5.
$2y$04$/OK.fbVrR/bpIqNJ5ianF.LSdNRgv6QGHDc7EWPZWkreIJHXlf3Ve
*0
*0
*0
*0
*0
*0
abmF1QH4PEr.E
abiJnZqdV5Bc6
abRZTBr78VhmM
_J9..rasmTB5D3hoAd8A
_J9..rasmPoJfOsFSK9Y
_J9..rasmJRpGr.e9cqk
