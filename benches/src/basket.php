<?php

/** A shopping basket, with prices in cents. */
final class Basket implements Countable
{
    /** @var array<string, array{price: int, quantity: int}> */
    private array $lines = [];

    public function __construct(
        private readonly string $currency = 'EUR',
    ) {}

    public function add(string $name, int $price, int $quantity = 1): static
    {
        if ($price < 0) {
            throw new InvalidArgumentException("The price of {$name} is negative");
        }
        $quantity += $this->lines[$name]['quantity'] ?? 0;
        $this->lines[$name] = ['price' => $price, 'quantity' => $quantity];
        return $this;
    }

    #[Override]
    public function count(): int
    {
        return count($this->lines);
    }

    public function total(): string
    {
        $cents = 0;
        foreach ($this->lines as ['price' => $price, 'quantity' => $quantity]) {
            $cents += match (true) {
                $quantity >= 10 => intdiv($price * $quantity * 9, 10),
                default => $price * $quantity,
            };
        }
        return sprintf('%d.%02d %s', intdiv($cents, 100), $cents % 100, $this->currency);
    }
}
