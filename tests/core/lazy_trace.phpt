--TEST--
An exception's trace shows the arguments as they were, however it is reached
--FILE--
<?php
function make($argument) {
    $exception = new Exception('m');
    $argument = 'changed';
    return $exception;
}
echo make(1)->getTrace()[0]['args'][0], "\n";
echo ((array) make(2))["\0Exception\0trace"][0]['args'][0], "\n";
echo unserialize(serialize(make(3)))->getTrace()[0]['args'][0], "\n";
$trace = new ReflectionProperty(Exception::class, 'trace');
echo $trace->getValue(make(4))[0]['args'][0], "\n";
$trace->setValue($replaced = make(5), []);
echo $replaced->getTraceAsString(), "\n";
var_dump(make(6) == make(6), make(6) == make(7));
--EXPECT--
1
2
3
4
#0 {main}
bool(true)
bool(false)
