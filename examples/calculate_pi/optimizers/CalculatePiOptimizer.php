<?php

use Howdah\Compiler\{Call, CompiledExpression, CompilerException, Optimizer};

final class CalculatePiOptimizer implements Optimizer
{
    public function optimize(Call $call): ?CompiledExpression
    {
        if (count($call->arguments) !== 1) {
            throw new CompilerException("'calculate_pi' requires one parameter");
        }
        if (!$call->resultAccepts('float')) {
            throw new CompilerException('Calculated PI values only can be stored in double variables');
        }
        return CompiledExpression::native('float', 'my_calculate_pi', $call->readOnlyArguments());
    }
}
