--TEST--
filter_input reads the input as it came
--FILE--
<?php
$_GET['n'] = '1';
$_SERVER['argc'] = 9;
echo json_encode([
    filter_has_var(INPUT_GET, 'n'),
    filter_has_var(INPUT_SERVER, 'SCRIPT_NAME'),
    filter_input(INPUT_GET, 'n'),
    filter_input(INPUT_GET, 'n', FILTER_VALIDATE_INT, FILTER_NULL_ON_FAILURE),
    filter_input(INPUT_GET, 'n', FILTER_VALIDATE_INT, ['options' => ['default' => 7]]),
    filter_input_array(INPUT_POST),
    filter_input(INPUT_GET, 'n', -1),
]), "\n";
foreach ([fn() => filter_input(3, 'n'), fn() => filter_input(INPUT_GET, 'n', options: FILTER_THROW_ON_FAILURE)] as $case) {
    try {
        $case();
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
--EXPECTF--

Warning: filter_input(): Unknown filter with ID -1 in %s on line 11
[false,true,null,false,7,null,false]
ValueError: filter_input(): Argument #1 ($type) must be an INPUT_* constant
Filter\FilterFailedException: input value 'n' not found
