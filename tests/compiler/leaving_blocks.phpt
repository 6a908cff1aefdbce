--TEST--
break, continue, goto and return run the finally blocks that they cross
--FILE--
<?php
function nested() {
    foreach ([1, 2, 3] as $outer) {
        try {
            switch ("case $outer") {
                case 'case 1':
                    try { continue 2; } finally { echo "inner finally\n"; }
                case 'case 2':
                    foreach ([1] as $inner) {
                        try { return "returned $outer"; } finally { echo "before return\n"; }
                    }
            }
        } finally {
            echo "outer finally $outer\n";
        }
    }
}
echo nested(), "\n";

function overrides() {
    try { throw new Exception('lost'); } finally { return 'from finally'; }
}
echo overrides(), "\n";

function keepsValue() {
    $value = 'before';
    try { return $value; } finally { $value = 'after'; }
}
echo keepsValue(), "\n";

function checksInsideTry(): int {
    foreach ([1] as $_) {
        try { return 'text'; } catch (TypeError) { echo "caught\n"; }
    }
    return 0;
}
echo checksInsideTry(), "\n";

function chains() {
    try { throw new Exception('first'); } finally { throw new Exception('second'); }
}
try { chains(); } catch (Exception $e) { echo $e->getMessage(), ' after ', $e->getPrevious()->getMessage(), "\n"; }

function jumps() {
    $round = 0;
    again:
    foreach ([1, 2] as $value) {
        try {
            if (++$round < 3) goto again;
            goto done;
        } finally {
            echo "round $round\n";
        }
    }
    done:
    return $round;
}
echo jumps(), "\n";

function abandoned() {
    try { foreach ([1, 2] as $value) yield $value; } finally { echo "abandoned\n"; }
}
foreach (abandoned() as $value) break;
echo "end\n";
--EXPECT--
inner finally
outer finally 1
before return
outer finally 2
returned 2
from finally
before
caught
0
second after first
round 1
round 2
round 3
3
abandoned
end
