--TEST--
gc_status counts collections and what they freed
--FILE--
<?php
$node = new stdClass;
$node->self = $node;
unset($node);
echo gc_collect_cycles(), "\n";
$status = gc_status();
echo implode(' ', array_keys($status)), "\n", $status['runs'], $status['collected'], "\n";
--EXPECT--
1
running protected full runs collected threshold buffer_size roots application_time collector_time destructor_time free_time
11
