<?php
// extension: date

#[Native(instance: 'DatePeriod')]
class DatePeriod implements IteratorAggregate
{
    public const int EXCLUDE_START_DATE = 1;
    public const int INCLUDE_END_DATE = 2;

    public ?DateTimeInterface $start { #[Native] get {} }
    public ?DateTimeInterface $current { #[Native] get {} }
    public ?DateTimeInterface $end { #[Native] get {} }
    public ?DateInterval $interval { #[Native] get {} }
    public int $recurrences { #[Native] get {} }
    public bool $include_start_date { #[Native] get {} }
    public bool $include_end_date { #[Native] get {} }

    #[Native]
    public static function createFromISO8601String(string $specification, int $options = 0): static {}

    #[Native]
    public function __construct($start, #[Optional] $interval, #[Optional] $end, #[Optional] $options) {}

    #[Native, TentativeReturnType]
    public function getStartDate(): DateTimeInterface {}

    #[Native, TentativeReturnType]
    public function getEndDate(): ?DateTimeInterface {}

    #[Native, TentativeReturnType]
    public function getDateInterval(): DateInterval {}

    #[TentativeReturnType]
    public function getRecurrences(): ?int
    {
        $count = $this->recurrences - (int) $this->include_start_date - (int) $this->include_end_date;
        return $count === 0 ? null : $count;
    }

    #[Native]
    public function __serialize(): array {}

    #[Native]
    public function __unserialize(array $data): void {}

    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Native, TentativeReturnType]
    public function __wakeup(): void {}

    #[Native, TentativeReturnType]
    public static function __set_state(array $array): DatePeriod {}

    #[Native]
    public function getIterator(): Iterator {}

    #[Native]
    private function __properties(): array {}
}

/** What `DatePeriod::getIterator` returns. */
#[Native(instance: 'Dates'), NotSerializable]
final class DatePeriodIterator implements Iterator
{
    private function __construct() {}

    #[Native] public function current(): mixed {}
    #[Native] public function key(): mixed {}
    #[Native] public function next(): void {}
    #[Native] public function valid(): bool {}
    #[Native] public function rewind(): void {}
}
