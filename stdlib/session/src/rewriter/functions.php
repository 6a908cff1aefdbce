<?php

namespace {
    #[Native] function output_add_rewrite_var(string $name, string $value): bool {}
    #[Native] function output_reset_rewrite_vars(): bool {}
}

namespace Howdah {
    /** The output handler that `output_add_rewrite_var` starts. */
    #[Native] function rewrite_variables(string $chunk, int $phase): string {}

    /** The output handler that `session.use_trans_sid` starts. */
    #[Native] function rewrite_session(string $chunk, int $phase): string {}
}
