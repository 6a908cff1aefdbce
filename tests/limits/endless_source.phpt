--TEST--
A device cannot be included, so none fills the memory with source
--FILE--
<?php
var_dump(@include '/dev/zero', @include_once '/dev/null');
try {
    @require 'file:///dev/zero';
} catch (Error $error) {
    echo strtok($error->getMessage(), '('), "\n";
}
--EXPECT--
bool(false)
bool(false)
Failed opening required 'file:///dev/zero' 
