<?php

// What is compared between the interpreter's run of a call and the JIT's.

declare(strict_types=1);

require __DIR__ . '/arguments.php';

/** Enough for `eager` to observe a function, compile it and run the result. */
const RUNS = 8;

/** All that a call returns, throws and reports. */
function outcome(Closure $call, array $arguments): string
{
    // Every call shares this object, and `next` moves its pointer.
    $case = Choice::One;
    @reset($case);
    $reports = [];
    set_error_handler(static function (int $_level, string $message) use (&$reports): bool {
        $reports[] = $message;
        return true;
    });
    mt_srand(1);
    try {
        $result = $call(...$arguments);
    } catch (Throwable $error) {
        $result = $error::class . ': ' . $error->getMessage();
    }
    restore_error_handler();
    ob_start();
    var_dump($result, $reports);
    // Objects' ids and closures' names depend on where the arguments were made.
    return preg_replace('/\)#\d+|.*eval\(\).*/', '', ob_get_clean());
}
