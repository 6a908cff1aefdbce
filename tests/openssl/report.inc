<?php
set_error_handler(function ($level, $message) { echo $message, "\n"; });

function attempt($action) {
    try {
        echo json_encode($action(), JSON_UNESCAPED_SLASHES), "\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
