--TEST--
A chain of . converts its parts and reads elements and properties in the order that PHP does
--FILE--
<?php
class Ticket {
    public static int $issued = 0;
    public array $log = ['reads' => 0];
    public int $reads = 0;
    function __toString(): string { self::$issued++; $this->log['reads']++; return 'T' . ++$this->reads; }
}
$ticket = new Ticket;
echo $ticket . ' ' . $ticket->reads, "\n";
echo "$ticket {$ticket->log['reads']}\n";
echo $ticket . ' ' . Ticket::$issued, "\n";
echo $ticket . ' ' . -$ticket->reads, "\n";
echo $ticket . ' ' . (float) $ticket->reads, "\n";
echo $ticket . $ticket->reads, "\n";
echo "$ticket$ticket->reads", "\n";
echo $ticket . "<$ticket->reads>", "\n";
echo $ticket . " " . "$ticket$ticket->reads", "\n";
try {
    echo 1 . new stdClass . $ticket->log['missing'];
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
T1 1
T2 2
T3 3
T4 -4
T5 5
T65
T76
T8<7>
T9 T109
Object of class stdClass could not be converted to string
