<?php

// Interprets a small stack language; stresses switch, array_pop and pushes on a property.

declare(strict_types=1);

final class Machine
{
    private const int PUSH = 0;
    private const int LOAD = 1;
    private const int STORE = 2;
    private const int ADD = 3;
    private const int MULTIPLY = 4;
    private const int MODULO = 5;
    private const int LESS = 6;
    private const int JUMP_IF = 7;

    /** @var list<int> */
    private array $stack = [];
    /** @var array<int|string, int> */
    private array $variables = ['i' => 0, 'x' => 1];

    /** @return list<array{int, int|string}> */
    public static function program(int $count): array
    {
        $step = [[self::LOAD, 'x'], [self::PUSH, 48_271], [self::MULTIPLY, 0], [self::PUSH, 65_537], [self::MODULO, 0]];
        $next = [[self::STORE, 'x'], [self::LOAD, 'i'], [self::PUSH, 1], [self::ADD, 0], [self::STORE, 'i']];
        return [...$step, ...$next, [self::LOAD, 'i'], [self::PUSH, $count], [self::LESS, 0], [self::JUMP_IF, 0]];
    }

    /** @param list<array{int, int|string}> $program */
    public function run(array $program): int
    {
        for ($pc = 0; isset($program[$pc]);) {
            [$op, $argument] = $program[$pc++];
            switch ($op) {
                case self::PUSH:
                    $this->stack[] = (int) $argument;
                    break;
                case self::LOAD:
                    $this->stack[] = $this->variables[$argument];
                    break;
                case self::STORE:
                    $this->variables[$argument] = $this->pop();
                    break;
                case self::JUMP_IF:
                    $pc = $this->pop() !== 0 ? (int) $argument : $pc;
                    break;
                default:
                    $right = $this->pop();
                    array_push($this->stack, match ($op) {
                        self::ADD => $this->pop() + $right,
                        self::MULTIPLY => $this->pop() * $right,
                        self::MODULO => $this->pop() % $right,
                        default => (int) ($this->pop() < $right),
                    });
            }
        }
        return $this->variables['x'];
    }

    private function pop(): int
    {
        return array_pop($this->stack) ?? 0;
    }
}

echo new Machine()->run(Machine::program((int) (800_000 * (float) ($argv[1] ?? 1)))), "\n";
