<?php
/** Runs each piece of code in a process of its own, and prints the first line of its output and its exit status. */
function apart(array $cases): void
{
    foreach ($cases as $name => $code) {
        $settings = '-n -d memory_limit=8M -d hard_timeout=1 -d Jit.Mode=' . escapeshellarg(get_cfg_var('Jit.Mode') ?: 'off');
        exec(PHP_BINARY . " $settings -r " . escapeshellarg($code) . ' 2>&1', $lines, $status);
        echo "$name: ", preg_replace('/ in Command line code.*/', '', current(array_filter($lines))), " [$status]\n";
        $lines = [];
    }
}
