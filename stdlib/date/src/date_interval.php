<?php
// extension: date

#[Native(instance: 'DateInterval')]
class DateInterval
{
    #[Native]
    public function __construct(string $duration) {}

    #[Native, TentativeReturnType]
    public static function createFromDateString(string $datetime): DateInterval {}

    #[Native, TentativeReturnType]
    public function format(string $format): string {}

    #[Native]
    public function __serialize(): array {}

    #[Native]
    public function __unserialize(array $data): void {}

    #[\Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Native, TentativeReturnType]
    public function __wakeup(): void {}

    #[Native, TentativeReturnType]
    public static function __set_state(array $array): DateInterval {}
}

#[Native]
function date_interval_create_from_date_string(string $datetime): DateInterval|false {}

#[Native(alias: 'DateInterval::format')]
function date_interval_format(DateInterval $object, string $format): string {}
