<?php
// extension: intl

namespace Howdah\Intl;

/**
 * Calls a converter's callback, which takes its last argument by reference.
 *
 * @return array{mixed, mixed} Its answer, and what has become of the error.
 */
function call_converter(\UConverter $converter, string $method, int $reason, mixed $source, mixed $bad, int $error): array
{
    $answer = $converter->$method($reason, $source, $bad, $error);
    return [$answer, $error];
}
