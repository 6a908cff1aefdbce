<?php
// extension: hash

function hash_file(string $algo, string $filename, bool $binary = false, array $options = []): string|false
{
    $context = hash_init($algo, options: $options);
    return hash_update_file($context, $filename) ? hash_final($context, $binary) : false;
}

function hash_hmac_file(
    string $algo,
    string $filename,
    #[\SensitiveParameter] string $key,
    bool $binary = false,
): string|false {
    if (!in_array(strtolower($algo), hash_hmac_algos(), true)) {
        throw new ValueError('hash_hmac_file(): Argument #1 ($algo) must be a valid cryptographic hashing algorithm');
    }
    // hash_init() refuses an empty key. Keys are padded with zeros, so one zero is the same key.
    $context = hash_init($algo, HASH_HMAC, $key === '' ? "\0" : $key);
    return hash_update_file($context, $filename) ? hash_final($context, $binary) : false;
}

function hash_update_stream(HashContext $context, $stream, int $length = -1): int
{
    hash_update($context, '');
    for ($total = 0; $total !== $length; $total += strlen($chunk)) {
        $chunk = (string) fread($stream, $length < 0 ? 65536 : min(65536, $length - $total));
        if ($chunk === '') {
            break;
        }
        hash_update($context, $chunk);
    }
    return $total;
}

function hash_update_file(HashContext $context, string $filename, $stream_context = null): bool
{
    hash_update($context, '');
    $stream = fopen($filename, 'rb', false, $stream_context);
    if ($stream === false) {
        return false;
    }
    hash_update_stream($context, $stream);
    $isComplete = feof($stream);
    fclose($stream);
    return $isComplete;
}
