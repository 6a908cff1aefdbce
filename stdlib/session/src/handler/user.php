<?php
// extension: session

#[Native] function session_set_save_handler(
    $open,
    #[Optional, Unresolved] $close,
    #[Optional, Unresolved] callable $read,
    #[Optional, Unresolved] callable $write,
    #[Optional, Unresolved] callable $destroy,
    #[Optional, Unresolved] callable $gc,
    #[Unresolved] ?callable $create_sid = null,
    #[Unresolved] ?callable $validate_sid = null,
    #[Unresolved] ?callable $update_timestamp = null,
): bool {}

interface SessionHandlerInterface
{
    #[TentativeReturnType] public function open(string $path, string $name): bool;
    #[TentativeReturnType] public function close(): bool;
    #[TentativeReturnType] public function read(string $id): string|false;
    #[TentativeReturnType] public function write(string $id, string $data): bool;
    #[TentativeReturnType] public function destroy(string $id): bool;
    #[TentativeReturnType] public function gc(int $max_lifetime): int|false;
}

interface SessionIdInterface
{
    #[TentativeReturnType] public function create_sid(): string;
}

interface SessionUpdateTimestampHandlerInterface
{
    #[TentativeReturnType] public function validateId(string $id): bool;
    #[TentativeReturnType] public function updateTimestamp(string $id, string $data): bool;
}

class SessionHandler implements SessionHandlerInterface, SessionIdInterface
{
    #[Native, TentativeReturnType] public function open(string $path, string $name): bool {}
    #[Native, TentativeReturnType] public function close(): bool {}
    #[Native, TentativeReturnType] public function read(string $id): string|false {}
    #[Native, TentativeReturnType] public function write(string $id, string $data): bool {}
    #[Native, TentativeReturnType] public function destroy(string $id): bool {}
    #[Native, TentativeReturnType] public function gc(int $max_lifetime): int|false {}
    #[Native, TentativeReturnType] public function create_sid(): string {}
}
