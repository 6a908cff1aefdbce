<?php
// extension: Core

interface Throwable extends Stringable
{
    public function getMessage(): string;
    public function getCode();
    public function getFile(): string;
    public function getLine(): int;
    public function getTrace(): array;
    public function getPrevious(): ?Throwable;
    public function getTraceAsString(): string;
}

#[Native(instance: 'Backtrace')]
class Exception implements Throwable
{
    // The machine knows these by their order.
    protected $message = '';
    private string $string = '';
    protected $code = 0;
    protected string $file = '';
    protected int $line = 0;
    private array $trace = [];
    private ?Throwable $previous = null;

    private function __clone(): void {}
    #[Native] public function __construct(string $message = "", int $code = 0, ?Throwable $previous = null) {}
    #[Native, TentativeReturnType] public function __wakeup(): void {}
    #[Native] final public function getMessage(): string {}
    #[Native] final public function getCode() {}
    #[Native] final public function getFile(): string {}
    #[Native] final public function getLine(): int {}
    #[Native] final public function getTrace(): array {}
    #[Native] final public function getPrevious(): ?Throwable {}
    #[Native] final public function getTraceAsString(): string {}
    #[Native] public function __toString(): string {}
}

#[Native(instance: 'Backtrace')]
class Error implements Throwable
{
    // The machine knows these by their order.
    protected $message = '';
    private string $string = '';
    protected $code = 0;
    protected string $file = '';
    protected int $line;
    private array $trace = [];
    private ?Throwable $previous = null;

    private function __clone(): void {}
    #[Native(alias: 'Exception::__construct')] public function __construct(string $message = "", int $code = 0, ?Throwable $previous = null) {}
    #[Native(alias: 'Exception::__wakeup'), TentativeReturnType] public function __wakeup(): void {}
    #[Native(alias: 'Exception::getMessage')] final public function getMessage(): string {}
    #[Native(alias: 'Exception::getCode')] final public function getCode() {}
    #[Native(alias: 'Exception::getFile')] final public function getFile(): string {}
    #[Native(alias: 'Exception::getLine')] final public function getLine(): int {}
    #[Native(alias: 'Exception::getTrace')] final public function getTrace(): array {}
    #[Native(alias: 'Exception::getPrevious')] final public function getPrevious(): ?Throwable {}
    #[Native(alias: 'Exception::getTraceAsString')] final public function getTraceAsString(): string {}
    #[Native(alias: 'Exception::__toString')] public function __toString(): string {}
}

#[Native(instance: 'Backtrace')]
class ErrorException extends Exception
{
    protected int $severity = 1;

    #[Native]
    public function __construct(
        string $message = "",
        int $code = 0,
        int $severity = E_ERROR,
        ?string $filename = null,
        ?int $line = null,
        ?Throwable $previous = null,
    ) {}

    final public function getSeverity(): int
    {
        return $this->severity;
    }
}

class CompileError extends Error {}
class ParseError extends CompileError {}
class TypeError extends Error {}
class ArgumentCountError extends TypeError {}
class ValueError extends Error {}
class ArithmeticError extends Error {}
class DivisionByZeroError extends ArithmeticError {}
class UnhandledMatchError extends Error {}
class RequestParseBodyException extends Exception {}
