<?php

namespace {
    #[Native]
    function cli_set_process_title(string $title): bool {}

    #[Native(alias: 'cli_set_process_title')]
    function setproctitle(string $title): bool {}

    #[Native]
    function cli_get_process_title(): ?string {}
}

namespace Howdah {
    /**
     * Redirects a standard stream for good, whatever becomes of $stream.
     *
     * @param resource $stream
     * @param resource|int $onto STDIN, STDOUT or STDERR; or 0, 1 or 2
     */
    #[\Native]
    function dup2($stream, $onto): void {}
}
