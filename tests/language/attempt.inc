<?php
/** Prints what each callback returns or throws, one to a line. */
function attempt(callable ...$callbacks): void
{
    foreach ($callbacks as $callback) {
        try {
            $result = $callback();
            echo preg_replace('/\s+/', ' ', var_export($result, true)), "\n";
        } catch (Throwable $thrown) {
            echo $thrown::class, ': ', $thrown->getMessage(), "\n";
        }
    }
}
