--TEST--
The builtins that look into their caller must be called by name
--FILE--
<?php
$a = 1;
foreach (['compact' => ['a'], 'extract' => [[]], 'get_defined_vars' => [], 'func_get_args' => []] as $name => $arguments) {
    try { $name(...$arguments); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
try { array_map('compact', ['a']); } catch (Error $error) { echo $error->getMessage(), "\n"; }
function literal($a) { return 'compact'('a'); }
echo json_encode([literal(2), compact(var_name: 'a')]);
--EXPECT--
Cannot call compact() dynamically
Cannot call extract() dynamically
Cannot call get_defined_vars() dynamically
func_get_args() cannot be called from the global scope
Cannot call compact() dynamically
[{"a":2},{"a":1}]
