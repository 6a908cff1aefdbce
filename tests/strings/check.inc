<?php
// Prints what functions give for every combination of some arguments: a line for each first argument.

set_error_handler(function ($level, $message) {
    echo "<$message>";
});

function show($value)
{
    if (is_array($value)) {
        $parts = [];
        foreach ($value as $key => $element) {
            $parts[] = (array_is_list($value) ? '' : show($key) . ':') . show($element);
        }
        return '[' . implode(',', $parts) . ']';
    }
    return is_string($value) ? '"' . addcslashes($value, "\0..\37\177..\377") . '"' : var_export($value, true);
}

function each_call($function, $arguments, $choices)
{
    if ($choices) {
        foreach (array_shift($choices) as $choice) {
            each_call($function, [...$arguments, $choice], $choices);
        }
        return;
    }
    echo ' ';
    try {
        echo show($function(...$arguments));
    } catch (Error $error) {
        echo '<', $error::class, ': ', $error->getMessage(), '>';
    }
}

function check($functions, $firsts, ...$choices)
{
    foreach (is_string($functions) ? explode(' ', $functions) : [$functions] as $function) {
        foreach ($firsts as $first) {
            echo is_string($function) ? "$function " : '', show($first), ':';
            each_call($function, [$first], $choices);
            echo "\n";
        }
    }
}
