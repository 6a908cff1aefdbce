--TEST--
Attributes whose targets are checked when they are instantiated
--FILE--
<?php
require __DIR__ . '/attempt.inc';
#[DelayedTargetValidation, Deprecated] class Plain {}
#[DelayedTargetValidation, AllowDynamicProperties] readonly class Fixed {}
#[DelayedTargetValidation, Override] function free() {}
foreach ([new ReflectionClass('Plain'), new ReflectionClass('Fixed'), new ReflectionFunction('free')] as $reflector) {
    attempt($reflector->getAttributes()[1]->newInstance(...));
}
--EXPECT--
Error: Cannot apply #[\Deprecated] to class Plain
Error: Cannot apply #[\AllowDynamicProperties] to readonly class Fixed
Error: Attribute "Override" cannot target function (allowed targets: method, property)
