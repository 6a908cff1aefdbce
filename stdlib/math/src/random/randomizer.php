<?php
// extension: random

namespace Random;

enum IntervalBoundary
{
    case ClosedOpen;
    case ClosedClosed;
    case OpenClosed;
    case OpenOpen;
}

#[Native(instance: 'Uncloneable')]
final class Randomizer
{
    public readonly Engine $engine;

    public function __construct(?Engine $engine = null)
    {
        $this->engine = $engine ?? new Engine\Secure();
    }

    #[Native] public function nextInt(): int {}
    #[Native] public function nextFloat(): float {}
    #[Native] public function getFloat(float $min, float $max, IntervalBoundary $boundary = IntervalBoundary::ClosedOpen): float {}
    #[Native] public function getInt(int $min, int $max): int {}
    #[Native] public function getBytes(int $length): string {}
    #[Native] public function getBytesFromString(string $string, int $length): string {}
    #[Native] public function shuffleArray(array $array): array {}
    #[Native] public function shuffleBytes(string $bytes): string {}
    #[Native] public function pickArrayKeys(array $array, int $num): array {}

    public function __serialize(): array
    {
        return [['engine' => $this->engine]];
    }

    public function __unserialize(array $data): void
    {
        if (\count($data) !== 1 || !\is_array($data[0] ?? null) || !($data[0]['engine'] ?? null) instanceof Engine) {
            throw new \Exception('Invalid serialization data for Random\Randomizer object');
        }
        $this->engine = $data[0]['engine'];
    }
}
