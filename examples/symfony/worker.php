<?php

// Boots once in each worker: howdah serve examples/symfony/public --worker-script examples/symfony/worker.php

declare(strict_types=1);

require __DIR__ . '/kernel.php';

$kernel = boot_kernel();
$handler = static fn() => answer_request($kernel);

do {
    $goesOn = frankenphp_handle_request($handler);
} while ($goesOn);
