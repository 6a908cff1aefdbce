--TEST--
Compiled code copies arrays and strings when PHP does
--FILE--
<?php
class Box { public $items = [1]; public $text = 'a'; function items() { return $this->items; } function text() { return $this->text; } }
function change(array $copy) { $copy[0]++; $copy[] = 5; return $copy[0]; }
function both($box) { $old = $box->items(); $text = $box->text(); $box->items[0]++; $box->text .= 'b'; return $old[0] + strlen($text); }
function first($a, $b) { return $a; }
function nest() { $a = [1]; $a[1] = $a; $a[] = $a; $a[1][1] = $a[1]; return count($a, COUNT_RECURSIVE); }
function double() { $s = 'x' . mt_rand(1, 1); $s .= $s; $s .= "-$s-$s"; $t = $s; $t[0] = 'y'; return $s . $t; }
function walk() { $a = range(1, 4); $sum = 0; foreach ($a as $k => $v) { $a[$k + 1] = 9; unset($a[0]); $sum += $v; } return $sum + count($a); }
function rows() { $row = ['a' => 1, 'b' => 2, 'c' => 3]; $copy = $row; unset($row['b']); $row['b'] = 4; $grid[1]['x'][] = $row; return implode(array_keys($grid[1]['x'][0])) . implode($copy); }
$box = new Box;
$list = [1, 2];
for ($i = $sum = 0; $i < 3000; $i++) {
    $sum += change($list) + $list[0] + both($box) + change($box->items) + nest() + walk();
    $sum += first($box->items, $box->items[0] = 7)[0] + strlen(first($box->text, $box->text = "t$i"));
    $texts[double() . rows()] = true;
}
echo $sum, ' ', key($texts), ' ', count($texts), "\n";
--EXPECT--
180754 x1x1-x1x1-x1x1y1x1-x1x1-x1x1acb123 1
