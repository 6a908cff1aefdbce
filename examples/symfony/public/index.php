<?php

// Boots for each request: howdah serve examples/symfony/public

declare(strict_types=1);

require __DIR__ . '/../kernel.php';

answer_request(boot_kernel());
