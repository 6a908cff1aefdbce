--TEST--
Generators that delegate to the same one share its progress
--FILE--
<?php
function source() { yield 1; yield 2; yield 3; return 'done'; }
function relay($name, $inner) { echo $name, ' ', yield from $inner, "\n"; }
$inner = source();
[$left, $right] = [relay('left', $inner), relay('right', $inner)];
echo $left->current(), $right->current();
$left->next();
echo $right->current();
$inner->next();
echo $left->current(), "\n";
$right->next();
$left->next();

$broken = (function () { yield; throw new Exception; })();
$waiting = relay('never', $broken);
$waiting->current();
try { $broken->next(); } catch (Exception) {}
try { $waiting->current(); } catch (ClosedGeneratorException $closed) { echo $closed->getMessage(), "\n"; }
--EXPECT--
left 1right 123
done
done
never Generator yielded from aborted, no return value available
