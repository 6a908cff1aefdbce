<?php

// Logs requests through Monolog's processors, handlers and line and JSON formatters, into memory.

declare(strict_types=1);

use Monolog\Formatter\JsonFormatter;
use Monolog\Formatter\LineFormatter;
use Monolog\Handler\FingersCrossedHandler;
use Monolog\Handler\StreamHandler;
use Monolog\Logger;
use Monolog\Processor\PsrLogMessageProcessor;
use Monolog\Processor\TagProcessor;

error_reporting(E_ALL & ~E_DEPRECATED);
set_include_path('/usr/share/php');
require 'Monolog/autoload.php';

$scale = (float) ($argv[1] ?? 1);
mt_srand(2);
$sum = 0;
for ($round = 0; $round < max(1, 500 * $scale); $round++) {
    $log = fopen('php://memory', 'w+');
    // Of the time, only the length is the same in every run.
    $lines = new StreamHandler($log, Logger::INFO)->setFormatter(new LineFormatter());
    $json = new StreamHandler($log)->setFormatter(new JsonFormatter());
    $logger = new Logger('shop', [$lines, new FingersCrossedHandler($json, Logger::ERROR, 20)]);
    $logger->pushProcessor(new PsrLogMessageProcessor())->pushProcessor(new TagProcessor(['web', 'eu']));
    for ($i = 0; $i < 200; $i++) {
        $context = ['user' => mt_rand(1, 999), 'total' => mt_rand(1, 9999) / 100, 'cart' => ['items' => range(1, mt_rand(1, 5))]];
        $level = [Logger::DEBUG, Logger::INFO, Logger::NOTICE, Logger::WARNING][mt_rand(0, 3)];
        $logger->log($i === 150 ? Logger::ERROR : $level, 'User {user} paid {total}', $context);
    }
    $sum = crc32($sum . preg_replace('/\d{4}-\d\d-\d\dT[\d:.+]+/', '', stream_get_contents($log, offset: 0)));
}
printf("monolog %08x\n", $sum);
