<?php

// Times idioms at one size and at ten times that, and prints those whose cost grows much faster.
//
//     howdah smith/builtins/scaling.php [SIZE]

declare(strict_types=1);

const MAX_GROWTH = 35;
/** Less than this is too short to measure. */
const MIN_SECONDS = 0.05;

/** Each has a size `$n`, a list `$list` and a string `$text` of that size, and a dictionary `$map`. */
const IDIOMS = [
    'while ($map) array_pop($map);',
    'while ($map) unset($map[array_key_last($map)]);',
    'while ($list) { end($list); unset($list[key($list)]); }',
    'for ($i = 0; $i < $n; $i++) { $list[] = $i; unset($list[$i]); }',
    'for ($i = 0; $i < $n; $i++) { unset($map["k$i"]); $map["k$i"] = $i; }',
    'for ($i = 0; $i < $n; $i++) { $map["new"] = 1; unset($map["new"]); }',
    'for ($i = $n, $a = []; $i > 0; $i--) $a[$i] = $i;',
    'for ($i = 0, $a = []; $i < $n; $i++) $a += [$i => $i];',
    'for ($i = 0, $a = []; $i < $n; $i++) array_push($a, $i);',
    'foreach ($list as $key => $_) unset($list[$key]);',
    'foreach ($list as $key => &$value) unset($list[$key]);',
    'for (; key($map) !== null; next($map)) current($map);',
    '$o = new stdClass; $o->a = []; $o->s = ""; foreach ($list as $i) { $o->a[] = $i; $o->s .= "ab"; }',
    '$o = new stdClass; foreach ($map as $key => $i) $o->$key = $i; foreach ($o as $key => $_) unset($o->$key);',
    '$a = ["k" => ["s" => ""]]; foreach ($list as $i) { $a["k"]["s"] .= "ab"; $a["k"][] = $i; }',
    '$add = function (array &$a) { $a[] = 1; }; $a = []; foreach ($list as $_) $add($a);',
    'for ($i = 0; $i < $n; $i++) $text[$i] = "x";',
    'for ($at = 0; preg_match("/\w+/u", $text, $found, 0, $at); $at += 3);',
    'for ($at = 0; ($at = stripos($text, "B", $at)) !== false; $at++);',
    'for ($word = strtok($text, " "); $word !== false; $word = strtok(" "));',
    'preg_replace_callback("/\w/u", fn($found) => $found[0], $text); preg_split("//u", $text); preg_match_all("/./u", $text);',
    'strpos(str_repeat("a", $n), str_repeat("a", $n >> 1) . "b"); strrpos(str_repeat("a", $n), "b" . str_repeat("a", $n >> 1));',
    'str_ireplace("A", "bb", $text); strtr($text, $map); wordwrap($text, 5); strip_tags(str_repeat("<", $n));',
    'mb_str_split($text); mb_convert_case($text, MB_CASE_TITLE); mb_substr_count($text, "a"); html_entity_decode(str_repeat("&", $n));',
    'array_unique($list); array_diff($list, $list); array_intersect($list, $list); array_count_values($list);',
    'array_udiff($list, $list, fn($a, $b) => $a <=> $b); array_unique($list, SORT_REGULAR);',
    'rsort($list); sort($list); ksort($map); $same = array_fill(0, $n, 1); usort($same, fn() => 0);',
    'array_merge(...array_chunk($list, 1)); array_merge_recursive($map, $map); array_replace_recursive($map, $map);',
    'unserialize(serialize(array_map(fn($i) => (object) [$i], $list))); json_decode(json_encode($map));',
    'foreach ($list as $i => $_) $references[] = &$list[$i]; unserialize(serialize([$list, $references])); $references == $list;',
    'foreach ($list as $_) $kept[] = clone new class($map) { function __construct(public array &$shared) {} };',
    '$queue = new SplQueue; foreach ($list as $i) $queue[] = $i; foreach ($queue as $_); while (count($queue)) $queue->dequeue();',
    '$wrapped = new ArrayObject; foreach ($list as $i) $wrapped[] = $i; foreach ($wrapped as $key => $_) $wrapped[$key] = 0;',
    '$weak = new WeakMap; foreach ($list as $i) $weak[$keys[] = new stdClass] = $i; foreach ($weak as $_); $keys = null;',
    'foreach ($list as $_) { $kept[] = new stdClass; $garbage = new stdClass; $garbage->self = $garbage; }',
    'foreach ($list as $_) $generators[] = (function () { yield; })(); foreach ($generators as $generator) $generator->current();',
    'foreach ($map as $key => $i) $$key = $i; compact(array_keys($map));',
    'ob_start(); foreach ($list as $i) { echo $i; ob_get_length(); } ob_end_clean();',
    '$stream = fopen("php://memory", "w+"); foreach ($list as $i) fwrite($stream, "$i\n"); rewind($stream); while (fgets($stream));',
    'eval("return " . var_export($map, true) . ";"); token_get_all("<?php $text");',
    'eval("return;" . implode(array_map(fn($i) => "\$v$i = \'s$i\';", $list)));',
    'eval("switch (1) {" . implode(array_map(fn($i) => "case $i: break;", $list)) . "}");',
    'eval("new class {" . implode(array_map(fn($i) => "public \$p$i; function m$i() {}", array_slice($list, 0, $n >> 2))) . "};");',
    'eval(str_repeat("try { \$a = [abs(1), \$n]; } catch (Error) {} finally {}", $n >> 2));',
];

function processor_seconds(): float
{
    $usage = getrusage();
    return $usage['ru_utime.tv_sec'] + $usage['ru_utime.tv_usec'] / 1e6;
}

function cost(string $idiom, int $size): float
{
    $list = range(0, $size - 1);
    $map = array_flip(array_map(static fn(int $i): string => "k$i", $list));
    $run = eval("return function (\$n, \$list, \$map, \$text) { $idiom };");
    $start = processor_seconds();
    $run($size, $list, $map, substr(str_repeat('ab ', $size), 0, $size));
    return processor_seconds() - $start;
}

ini_set('memory_limit', '1G');
[$size, $faults] = [(int) ($argv[1] ?? 10_000), 0];
foreach (IDIOMS as $idiom) {
    [$small, $large] = [cost($idiom, $size), cost($idiom, 10 * $size)];
    if ($large > max(MIN_SECONDS, MAX_GROWTH * $small)) {
        printf("%.3f s, then %.3f s: %s\n", $small, $large, $idiom);
        $faults++;
    }
}
echo count(IDIOMS), " idioms: $faults grow faster than their input\n";
exit($faults === 0 ? 0 : 1);
