--TEST--
call_user_func shows in a trace only where its name could mean another function
--FILE--
<?php
namespace App;
function typed(int $number) {}
foreach ([fn () => \call_user_func('App\typed', 'x'), fn () => call_user_func('App\typed', 'x')] as $call) {
    try {
        $call();
    } catch (\TypeError $error) {
        echo $error->getMessage(), "\n", $error->getTraceAsString(), "\n";
    }
}
--EXPECTF--
App\typed(): Argument #1 ($number) must be of type int, string given, called in %s on line 4
#0 %s(4): App\typed('x')
#1 %s(6): {closure:%s:4}()
#2 {main}
App\typed(): Argument #1 ($number) must be of type int, string given
#0 [internal function]: App\typed('x')
#1 %s(4): call_user_func('App\\typed', 'x')
#2 %s(6): {closure:%s:4}()
#3 {main}
