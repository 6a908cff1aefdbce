<?php

// Prints the microseconds that the booted Symfony example takes for a request, with no server around it.

declare(strict_types=1);

use Symfony\Component\HttpFoundation\Request;

const REQUESTS = 100_000;

require __DIR__ . '/../../examples/symfony/kernel.php';

$kernel = boot_kernel();
$start = hrtime(true);
for ($i = 0; $i < REQUESTS; $i++) {
    $request = Request::create("/hello/user{$i}");
    $response = $kernel->handle($request);
    $kernel->terminate($request, $response);
    if ($response->getContent() !== "{\"greeting\":\"Hello, user{$i}\"}") {
        throw new RuntimeException('The kernel gave the wrong answer');
    }
}
echo (hrtime(true) - $start) / REQUESTS / 1000, "\n";
