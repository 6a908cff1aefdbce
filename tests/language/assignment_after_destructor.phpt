--TEST--
A variable keeps its value when a destructor throws in the last step of what was to be assigned
--FILE--
<?php
class Bomb implements Countable {
    public $value = 1;
    public static $held;
    function count(): int { return 1; }
    function __toString() { return 'text'; }
    function __destruct() { throw new Exception; }
}
$forms = [
    '(new Bomb)->value', '!new Bomb', '(string) new Bomb', 'new Bomb . "x"', 'count(new Bomb)', 'new Bomb instanceof Bomb',
    '$list[0] = 5', '$list[0] .= "x"', '$list[0] = &$other', '$object->held = 5', 'Bomb::$held = 5', '$list = 5',
];
foreach ($forms as $form) {
    foreach (['=', '??='] as $operator) {
        $assign = eval("return function (\$list, \$object) { try { \$x $operator $form; } catch (Exception) { return \$x ?? 'kept'; } };");
        for ($run = 0, $results = []; $run < 8; $run++) {
            Bomb::$held = $form === 'Bomb::$held = 5' ? new Bomb : null;
            $results[] = $assign(str_starts_with($form, '$list') ? [new Bomb] : [], (object) ['held' => str_starts_with($form, '$object') ? new Bomb : 0]);
        }
        echo implode(array_unique($results)), ' ';
    }
    echo $form, "\n";
}
--EXPECT--
kept kept (new Bomb)->value
kept kept !new Bomb
kept kept (string) new Bomb
kept kept new Bomb . "x"
kept kept count(new Bomb)
kept kept new Bomb instanceof Bomb
kept kept $list[0] = 5
kept kept $list[0] .= "x"
kept kept $list[0] = &$other
kept kept $object->held = 5
kept kept Bomb::$held = 5
kept kept $list = 5
