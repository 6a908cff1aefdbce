<?php
// extension: bcmath

namespace BcMath;

#[Native(instance: 'Decimal')]
final readonly class Number implements \Stringable
{
    public string $value;
    public int $scale;

    #[Native]
    public function __construct(string|int $num) {}

    #[Native]
    public function add(Number|string|int $num, ?int $scale = null): Number {}

    #[Native]
    public function sub(Number|string|int $num, ?int $scale = null): Number {}

    #[Native]
    public function mul(Number|string|int $num, ?int $scale = null): Number {}

    #[Native]
    public function div(Number|string|int $num, ?int $scale = null): Number {}

    #[Native]
    public function mod(Number|string|int $num, ?int $scale = null): Number {}

    #[Native]
    public function divmod(Number|string|int $num, ?int $scale = null): array {}

    #[Native]
    public function powmod(Number|string|int $exponent, Number|string|int $modulus, ?int $scale = null): Number {}

    #[Native]
    public function pow(Number|string|int $exponent, ?int $scale = null): Number {}

    #[Native]
    public function sqrt(?int $scale = null): Number {}

    #[Native]
    public function floor(): Number {}

    #[Native]
    public function ceil(): Number {}

    #[Native]
    public function round(int $precision = 0, \RoundingMode $mode = \RoundingMode::HalfAwayFromZero): Number {}

    #[Native]
    public function compare(Number|string|int $num, ?int $scale = null): int {}

    #[Native]
    public function __toString(): string {}

    #[Native]
    public function __unserialize(array $data): void {}

    public function __serialize(): array
    {
        return ['value' => $this->value];
    }

    #[Native]
    private static function __operate(string $operator, mixed $left, mixed $right): mixed {}
}
