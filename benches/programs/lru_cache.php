<?php

// A least-recently-used cache on a linked list; stresses pointer updates and deleting from dictionaries.

declare(strict_types=1);

final class Entry
{
    public ?Entry $newer = null;
    public ?Entry $older = null;

    public function __construct(public readonly string $key, public int $value) {}
}

final class Cache
{
    public static int $evictions = 0;
    /** @var array<string, Entry> */
    private array $entries = [];
    private ?Entry $newest = null;
    private ?Entry $oldest = null;

    public function __construct(private readonly int $capacity) {}

    /** @param callable(string): int $compute */
    public function get(string $key, callable $compute): int
    {
        $entry = $this->entries[$key] ?? null;
        if ($entry !== null) {
            $this->unlink($entry);
        } else {
            $entry = $this->entries[$key] = new Entry($key, $compute($key));
        }
        $entry->older = $this->newest;
        if ($this->newest !== null) {
            $this->newest->newer = $entry;
        }
        $this->newest = $entry;
        $this->oldest ??= $entry;
        if (count($this->entries) > $this->capacity) {
            unset($this->entries[$this->oldest->key]);
            $this->unlink($this->oldest);
            self::$evictions++;
        }
        return $entry->value;
    }

    private function unlink(Entry $entry): void
    {
        if ($entry->newer === null) {
            $this->newest = $entry->older;
        } else {
            $entry->newer->older = $entry->older;
        }
        if ($entry->older === null) {
            $this->oldest = $entry->newer;
        } else {
            $entry->older->newer = $entry->newer;
        }
        $entry->newer = $entry->older = null;
    }
}

mt_srand(1);
$cache = new Cache(2000);
$sum = 0;
for ($i = (int) (3_000_000 * (float) ($argv[1] ?? 1)); $i > 0; $i--) {
    $sum += $cache->get('user:' . mt_rand(0, mt_rand(0, 9000)), crc32(...)) & 0xFF;
}
echo $sum, ' ', Cache::$evictions, "\n";
