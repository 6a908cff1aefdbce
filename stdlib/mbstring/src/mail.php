<?php
// extension: mbstring

#[Native]
function mb_send_mail(
    string $to,
    string $subject,
    string $message,
    array|string $additional_headers = [],
    ?string $additional_params = null,
): bool {}
