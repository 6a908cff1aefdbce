<?php

namespace Probe;

/** An integer that can be added to and multiplied. */
#[Native(instance: 'Amount')]
class Amount
{
    #[Native] public function __construct(int $amount) {}
    #[Native] private function __toNumber(): int {}
    #[Native] private static function __operate(string $operator, mixed $left, mixed $right): ?Amount {}
}

/** Has every property and element, and each is its own name. It yields one pair. */
final class Mirror implements \ArrayAccess, \IteratorAggregate
{
    #[Native] public function __get(string $name): string {}
    #[Native] public function offsetGet(mixed $offset): mixed {}
    #[Native] public function getIterator(): \Iterator {}

    public function offsetExists(mixed $offset): bool
    {
        return true;
    }

    public function offsetSet(mixed $offset, mixed $value): void
    {
    }

    public function offsetUnset(mixed $offset): void
    {
    }
}

/** Whether the repo is authoritative, and where a path leads in it. */
#[Native] function stored(string $path): array {}

/** A resource that calls back when it is released. */
#[Native] function on_release(callable $callback) {}

/** Reading `echo://TEXT` gives the text. */
#[Service('stream_wrapper', 'echo')]
final class EchoStream
{
    public mixed $context;
    private string $unread;

    public function stream_open(string $path, string $mode, int $options, ?string &$opened): bool
    {
        $this->unread = substr($path, strlen('echo://'));
        return true;
    }

    public function stream_read(int $count): string
    {
        [$read, $this->unread] = [substr($this->unread, 0, $count), substr($this->unread, $count)];
        return $read;
    }

    public function stream_eof(): bool
    {
        return $this->unread === '';
    }
}

/** Every session holds its save path, and what is written is printed. */
#[Service('session_handler', 'printing')]
final class PrintingSessions implements \SessionHandlerInterface
{
    private string $path = '';

    public function open(string $path, string $name): bool
    {
        $this->path = $path;
        return true;
    }

    public function close(): bool
    {
        return true;
    }

    public function read(string $id): string
    {
        return 'path|' . serialize($this->path);
    }

    public function write(string $id, string $data): bool
    {
        echo $data;
        return true;
    }

    public function destroy(string $id): bool
    {
        return true;
    }

    public function gc(int $max_lifetime): int
    {
        return 0;
    }
}
