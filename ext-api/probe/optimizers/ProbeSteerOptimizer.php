<?php

use Howdah\Compiler\{Argument, Call, CompiledExpression, Optimizer};

final class ProbeSteerOptimizer implements Optimizer
{
    public function optimize(Call $call): ?CompiledExpression
    {
        $rest = array_slice($call->readOnlyArguments(), 1);
        $known = fn(Argument $argument): mixed => $argument->isConstant ? $argument->value : "($argument->type)";
        return match ($call->arguments[0]->value) {
            'decline' => null,
            'describe' => CompiledExpression::constant([...array_map($known, $rest), $call->resultType]),
            'spy' => CompiledExpression::constant(function_exists('in_script')),
            'second' => CompiledExpression::native('mixed', 'Probe\relay', [$rest[1], false]),
            'reverse' => CompiledExpression::native('mixed', 'Probe\relay', array_reverse($rest)),
            'result' => CompiledExpression::native('float', 'Probe\halve', $rest),
            'arity' => CompiledExpression::native('int', 'Probe\halve', []),
            'constant' => CompiledExpression::native('int', 'Probe\halve', ['two']),
            'foreign' => CompiledExpression::native('int', 'strlen', $rest),
            'throw' => throw new LogicException('on purpose'),
            'exit' => exit('bye'),
        };
    }
}
