<?php

// Compresses and checksums bytes; stresses ord, chr, writes to string offsets and a string-keyed trie.

declare(strict_types=1);

/** @return list<int> */
function compress(string $text): array
{
    $codes = [];
    $table = [];
    $word = '';
    for ($i = 0, $length = strlen($text); $i < $length; $i++) {
        $longer = $word . $text[$i];
        if (strlen($longer) === 1 || isset($table[$longer])) {
            $word = $longer;
            continue;
        }
        $codes[] = $table[$word] ?? ord($word);
        $table[$longer] = 256 + count($table);
        $word = $text[$i];
    }
    return $codes;
}

function scramble(string $text, int $key): string
{
    for ($i = strlen($text) - 1; $i >= 0; $i--) {
        $key = (($key * 1_103_515_245) + 12_345) & 0x7FFF_FFFF;
        $text[$i] = chr(ord($text[$i]) ^ (($key >> 16) & 0xFF));
    }
    return $text;
}

function adler(string $text): int
{
    [$low, $high] = [1, 0];
    foreach (str_split($text) as $byte) {
        $low = ($low + ord($byte)) % 65_521;
        $high = ($high + $low) % 65_521;
    }
    return ($high << 16) | $low;
}

mt_srand(4);
$words = ['the ', 'quick ', 'brown ', 'fox ', 'jumps ', 'over ', 'lazy ', 'dogs. '];
$text = implode('', array_map(static fn(int $_): string => $words[mt_rand(0, 7)], range(1, 20_000)));
$sum = 0;
for ($round = (int) ceil(80 * (float) ($argv[1] ?? 1)); $round > 0; $round--) {
    $sum += count(compress($text)) + adler(scramble($text, $round));
}
echo $sum, "\n";
