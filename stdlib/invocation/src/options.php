<?php

function getopt(string $short_options, array $long_options = [], &$rest_index = null): array|false
{
    $rest_index = 1;
    $arguments = $_SERVER['argv'] ?? $GLOBALS['argv'] ?? null;
    if (!is_array($arguments)) {
        return false;
    }
    $arguments = array_map(strval(...), array_values($arguments));

    // The colons of each option, by the option as it is written.
    $colons = [];
    preg_match_all('/([[:alnum:]])(:{0,2})/A', $short_options, $matches, PREG_SET_ORDER);
    foreach ($matches as [, $letter, $marks]) {
        $colons["-$letter"] ??= strlen($marks);
    }
    foreach ($long_options as $option) {
        $name = rtrim("$option", ':');
        $colons["--$name"] ??= strlen("$option") - strlen($name);
    }

    $found = [];
    for ($next = 1; strlen($word = $arguments[$next] ?? '') > 1 && $word[0] === '-';) {
        $next++;
        if ($word === '--') {
            break;
        }
        while ($word !== '-') {
            $isLong = str_starts_with($word, '--');
            $option = $isLong ? explode('=', $word)[0] : substr($word, 0, 2);
            $attached = substr($word, strlen($option));
            $takes = $colons[$option] ?? null;
            $word = $isLong || $takes ? '-' : '-' . ltrim($attached, '-');
            $value = match (true) {
                $takes === null => null,
                $takes > 0 && $attached !== '' => $attached[0] === '=' ? substr($attached, 1) : $attached,
                $takes === 1 => $next < count($arguments) ? $arguments[$next++] : null,
                default => false,
            };
            $name = substr($option, $isLong ? 2 : 1);
            if ($value !== null) {
                $found[$name] = isset($found[$name]) ? [...(array) $found[$name], $value] : $value;
            }
        }
    }
    $rest_index = $next;
    return $found;
}
