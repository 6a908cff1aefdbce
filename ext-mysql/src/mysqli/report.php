<?php
// extension: mysqli

final class mysqli_sql_exception extends RuntimeException
{
    protected string $sqlstate = '00000';

    public function getSqlState(): string
    {
        return $this->sqlstate;
    }
}

#[NotSerializable]
final class mysqli_driver
{
    public string $client_info { get => mysqli_get_client_info(); }
    public int $client_version { get => mysqli_get_client_version(); }
    public int $driver_version { #[Native] get {} }
    public int $report_mode { #[Native] get {} #[Native] set {} }

    public function __debugInfo(): array
    {
        return [
            'client_info' => $this->client_info,
            'client_version' => $this->client_version,
            'report_mode' => $this->report_mode,
        ];
    }
}

#[Native(instance: 'Warnings'), NotSerializable]
final class mysqli_warning
{
    public string $message { #[Native] get {} }
    public string $sqlstate { get => 'HY000'; }
    public int $errno { #[Native] get {} }

    private function __construct() {}

    #[Native]
    public function next(): bool {}

    public function __debugInfo(): array
    {
        return Howdah\Mysql\readable_properties($this, self::class);
    }
}

#[Native]
function mysqli_report(int $flags): true {}
