<?php
// extension: Core

namespace Howdah;

/**
 * The classes that extensions offer as a kind of service, under the services' names.
 *
 * @return array<string, class-string>
 */
#[Native] function services(string $kind): array {}
