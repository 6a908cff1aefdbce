--TEST--
Operands are evaluated and read in PHP's order
--FILE--
<?php
function say($value) { echo $value, ' '; return $value; }
function bump(&$value) { return ++$value; }

$a = [];
$a[say('first')][say('second')] = say('value');
echo json_encode($a), "\n";

$i = 1;
echo json_encode([$i, $i++, $i, bump($i), $i]), "\n";
$i = 1;
echo json_encode(['a' => $i, 'b' => bump($i), 'c' => $i]), "\n";
$i = 1;
echo $i . bump($i) . $i . bump($i), ' ', "$i-{$i}", "\n";
$i = 1;
echo ($i = 5) + ($i = 7), ' ', $i + $i++, "\n";

$list = [[1], [2]];
$grow = function () use (&$list) { $list[0][] = 'new'; return 1; };
echo $list[0][$grow()], "\n";

$self = [1];
$self[] = $self;
echo json_encode($self), "\n";

$text = 'a';
$text .= $text . 'b' . $text;
echo $text, "\n";

$cache = [];
$cache[say('key')] ??= say('made');
$cache[say('key')] ??= say('unused');
echo json_encode($cache), "\n";

[$x, $y] = [1, 2];
[$x, $y] = [$y, $x];
$pair = [3, 4];
[$pair, $z] = $pair;
echo "$x $y $pair $z\n";

$nested = [1, [2, 3]];
[$one, [, &$three]] = $nested;
$three++;
echo json_encode($nested), "\n";

$nothing = null;
var_dump($nothing?->a[say('skipped')]->b(say('skipped')), isset($nothing?->a->b), empty($nothing?->a));
echo say(1) |> (fn($n) => say($n + 1)) |> strval(...), "\n";
--EXPECT--
first second value {"first":{"second":"value"}}
[1,1,2,3,3]
{"a":1,"b":2,"c":2}
2223 3-3
12 15
new
[1,[1]]
aaba
key made key {"key":"made"}
2 1 3 4
[1,[2,4]]
NULL
bool(false)
bool(true)
1 2 2
