<?php
// extension: date

class DatePeriod implements IteratorAggregate
{
    public const int EXCLUDE_START_DATE = 1;
    public const int INCLUDE_END_DATE = 2;

    private const array PROPERTIES = [
        'start', 'current', 'end', 'interval', 'recurrences', 'include_start_date', 'include_end_date',
    ];

    public readonly ?DateTimeInterface $start;
    public private(set) ?DateTimeInterface $current;
    public readonly ?DateTimeInterface $end;
    public readonly ?DateInterval $interval;
    public readonly int $recurrences;
    public readonly bool $include_start_date;
    public readonly bool $include_end_date;

    public static function createFromISO8601String(string $specification, int $options = 0): static
    {
        $period = new ReflectionClass(static::class)->newInstanceWithoutConstructor();
        $period->readSpecification('DatePeriod::createFromISO8601String', $specification, $options);
        return $period;
    }

    public function __construct($start, $interval = null, $end = null, $options = null)
    {
        if (is_string($start) && !is_object($interval) && $end === null) {
            trigger_error(
                'Calling DatePeriod::__construct(string $isostr, int $options = 0) is deprecated, '
                    . 'use DatePeriod::createFromISO8601String() instead',
                E_USER_DEPRECATED,
            );
            $this->readSpecification('DatePeriod::__construct', $start, (int) $interval);
            return;
        }
        $hasLimit = $end instanceof DateTimeInterface || is_numeric($end);
        if (!$start instanceof DateTimeInterface || !$interval instanceof DateInterval || !$hasLimit) {
            throw new TypeError(
                'DatePeriod::__construct() accepts (DateTimeInterface, DateInterval, int [, int]), '
                    . 'or (DateTimeInterface, DateInterval, DateTime [, int]), or (string [, int]) as arguments',
            );
        }
        [$last, $recurrences] = is_object($end) ? [$start::createFromInterface($end), 0] : [null, (int) $end];
        $interval = self::copyOf($interval);
        $this->define('DatePeriod::__construct', clone $start, $interval, $last, $recurrences, (int) $options);
    }

    #[TentativeReturnType]
    public function getStartDate(): DateTimeInterface
    {
        $this->checkInitialized();
        return clone $this->start;
    }

    #[TentativeReturnType]
    public function getEndDate(): ?DateTimeInterface
    {
        return isset($this->end) ? clone $this->end : null;
    }

    #[TentativeReturnType]
    public function getDateInterval(): DateInterval
    {
        $this->checkInitialized();
        return clone $this->interval;
    }

    #[TentativeReturnType]
    public function getRecurrences(): ?int
    {
        if (!isset($this->start)) {
            return null;
        }
        return $this->recurrences - $this->include_start_date - $this->include_end_date ?: null;
    }

    public function __serialize(): array
    {
        $this->checkInitialized();
        return get_mangled_object_vars($this);
    }

    public function __unserialize(array $data): void
    {
        try {
            foreach (self::PROPERTIES as $name) {
                $this->$name = array_key_exists($name, $data) ? $data[$name] : throw new TypeError();
            }
        } catch (TypeError) {
            throw new Error('Invalid serialization data for DatePeriod object');
        }
        foreach (array_diff_key($data, array_flip(self::PROPERTIES)) as $mangled => $value) {
            $parts = explode("\0", (string) $mangled);
            $scope = isset($parts[2]) && $parts[1] !== '*' ? $parts[1] : static::class;
            $name = array_last($parts);
            if (property_exists($scope, $name)) {
                new ReflectionProperty($scope, $name)->setValue($this, $value);
            } else {
                $this->$name = $value;
            }
        }
    }

    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[TentativeReturnType]
    public function __wakeup(): void
    {
        $this->checkInitialized();
    }

    #[TentativeReturnType]
    public static function __set_state(array $array): DatePeriod
    {
        $period = new ReflectionClass(static::class)->newInstanceWithoutConstructor();
        $period->__unserialize($array);
        return $period;
    }

    public function getIterator(): Iterator
    {
        $this->checkInitialized();
        return new class ($this->dates(...)) implements Iterator {
            private Generator $dates;

            public function __construct(private Closure $restart)
            {
                $this->rewind();
            }

            public function rewind(): void
            {
                $this->dates = ($this->restart)();
            }

            public function valid(): bool
            {
                return $this->dates->valid();
            }

            public function current(): mixed
            {
                return $this->dates->current();
            }

            public function key(): mixed
            {
                return $this->dates->key();
            }

            public function next(): void
            {
                $this->dates->next();
            }
        };
    }

    private function dates(): Generator
    {
        $date = $this->start instanceof DateTime
            ? DateTime::createFromInterface($this->start)
            : DateTimeImmutable::createFromInterface($this->start);
        for ($index = 0; $this->includes($this->current = $date, $index); $index++) {
            if ($index > 0 || $this->include_start_date) {
                yield $index - !$this->include_start_date => clone $date;
            }
            $date = self::step($date, $this->interval);
        }
    }

    /** Unlike `add`, this goes by the wall clock and heeds `first day of`. */
    #[Native]
    private static function step(DateTimeInterface $date, DateInterval $interval): DateTimeInterface {}

    /** A plain `DateInterval`, which forgets any phrase that the original was made from. */
    #[Native]
    private static function copyOf(DateInterval $interval): DateInterval {}

    private function includes(DateTimeInterface $date, int $index): bool
    {
        if ($this->end === null) {
            return $index < $this->recurrences + !$this->include_start_date;
        }
        return $this->include_end_date ? $date <= $this->end : $date < $this->end;
    }

    private function checkInitialized(): void
    {
        if (!isset($this->start, $this->interval)) {
            $class = static::class . (static::class === self::class ? '' : ' (inheriting DatePeriod)');
            throw new DateObjectError(
                "Object of type $class has not been correctly initialized "
                    . 'by calling parent::__construct() in its constructor',
            );
        }
    }

    private function readSpecification(string $caller, string $specification, int $options): void
    {
        [$dates, $interval, $recurrences] = [[], null, 0];
        foreach (explode('/', $specification) as $part) {
            try {
                match (true) {
                    str_starts_with($part, 'P') => $interval = new DateInterval($part),
                    str_starts_with($part, 'R') => $recurrences = (int) substr($part, 1),
                    str_ends_with($part, 'Z') => $dates[] = new DateTimeImmutable(substr($part, 0, -1) . '+00:00'),
                    default => throw new DateException(),
                };
            } catch (DateException) {
                throw new DateMalformedPeriodStringException("Unknown or bad format ($specification)");
            }
        }
        $missing = match (true) {
            $dates === [] => 'a start date',
            $interval === null => 'an interval',
            !isset($dates[1]) && $recurrences < 1 => 'an end date or a recurrence count',
            default => null,
        };
        if ($missing !== null) {
            throw new DateMalformedPeriodStringException(
                "$caller(): ISO interval must contain $missing, \"$specification\" given",
            );
        }
        if ($caller === 'DatePeriod::__construct') {
            $dates = array_map(DateTime::createFromImmutable(...), $dates);
        }
        $this->define($caller, $dates[0], $interval, $dates[1] ?? null, $recurrences, $options);
    }

    private function define(
        string $caller,
        DateTimeInterface $start,
        DateInterval $interval,
        ?DateTimeInterface $end,
        int $recurrences,
        int $options,
    ): void {
        if ($end === null && ($recurrences < 1 || $recurrences >= 2147483640)) {
            throw new DateMalformedPeriodStringException(
                "$caller(): Recurrence count must be greater or equal to 1 and lower than 2147483640",
            );
        }
        $this->start = $start;
        $this->current = null;
        $this->end = $end;
        $this->interval = $interval;
        $this->include_start_date = !($options & self::EXCLUDE_START_DATE);
        $this->include_end_date = (bool) ($options & self::INCLUDE_END_DATE);
        $this->recurrences = $recurrences + $this->include_start_date + $this->include_end_date;
    }
}
