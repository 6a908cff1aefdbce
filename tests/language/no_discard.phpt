--TEST--
Dropping the result of a #[NoDiscard] function warns unless it is cast to void
--FILE--
<?php
#[NoDiscard('it is the lock')]
function acquire() { return 1; }
class Builder { #[NoDiscard] static function with() { return 2; } }
acquire();
(void) acquire();
$kept = acquire();
Builder::with(...[]);
array_map('acquire', [1]);
--EXPECTF--
Warning: The return value of function acquire() should either be used or intentionally ignored by casting it as (void), it is the lock in %s on line 5

Warning: The return value of method Builder::with() should either be used or intentionally ignored by casting it as (void) in %s on line 8
