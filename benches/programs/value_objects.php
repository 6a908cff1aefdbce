<?php

// Prices orders; stresses property hooks, clone with, enums, named arguments and __toString.

declare(strict_types=1);

enum Currency: string
{
    case Euro = 'EUR';
    case Pound = 'GBP';
}

final readonly class Money implements Stringable
{
    public function __construct(public int $cents, public Currency $currency = Currency::Euro) {}

    public function times(int|float $factor): self
    {
        return clone($this, ['cents' => (int) round($this->cents * $factor)]);
    }

    #[Override]
    public function __toString(): string
    {
        return $this->cents . ' ' . $this->currency->value;
    }
}

final class Line
{
    public int $quantity = 1 {
        set => max(1, $value);
    }

    public Money $total {
        get => $this->price->times($this->quantity);
    }

    public function __construct(public private(set) Money $price) {}
}

$sum = 0;
$length = 0;
$line = new Line(new Money(cents: 250, currency: Currency::from('GBP')));
for ($i = (int) (1_500_000 * (float) ($argv[1] ?? 1)); $i > 0; $i--) {
    $line = ($i % 8) === 0 ? new Line(new Money(cents: $i % 1000)) : clone $line;
    $line->quantity = $i % 5;
    $sum += $line->total->times(1.2)->cents + $line->quantity;
    $length += strlen("{$line->price}");
}
echo $sum, ' ', $length, "\n";
