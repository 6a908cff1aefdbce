<?php
require __DIR__ . '/../openssl/report.inc';

/** Shows what each action gives, and then intl's last error, if there is one. */
function check(Closure ...$actions): void
{
    foreach ($actions as $action) {
        normalizer_normalize('');
        attempt(function () use ($action) {
            $result = $action();
            return intl_is_failure(intl_get_error_code()) ? [$result, intl_get_error_message()] : $result;
        });
    }
}
