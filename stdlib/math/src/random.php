<?php
// extension: random

namespace {
    const MT_RAND_MT19937 = 0;
    #[\Deprecated(since: '8.3', message: 'as it uses a biased non-standard variant of Mt19937')]
    const MT_RAND_PHP = 1;

    #[Native] function mt_srand(?int $seed = null, int $mode = MT_RAND_MT19937): void {}
    #[Native(alias: 'mt_srand')] function srand(?int $seed = null, int $mode = MT_RAND_MT19937): void {}
    #[Native, Frameless] function mt_rand(#[Optional] int $min, #[Optional] int $max): int {}
    #[Native, Frameless] function rand(#[Optional] int $min, #[Optional] int $max): int {}
    #[Native, Pure] function mt_getrandmax(): int {}
    #[Native(alias: 'mt_getrandmax'), Pure] function getrandmax(): int {}
    #[Native] function random_bytes(int $length): string {}
    #[Native, Frameless] function random_int(int $min, int $max): int {}

    #[Native, \Deprecated(since: '8.4', message: 'use \Random\Randomizer::getFloat() instead')]
    function lcg_value(): float {}
}

namespace Random {
    interface Engine
    {
        public function generate(): string;
    }

    interface CryptoSafeEngine extends Engine {}

    class RandomError extends \Error {}
    class BrokenRandomEngineError extends RandomError {}
    class RandomException extends \Exception {}
}
