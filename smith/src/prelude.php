<?php

// What every generated program may use. It is loosely typed on purpose, since programs put any value anywhere.

const SEVEN = 7;

enum Suit: int
{
    case Hearts = 1;
    case Spades = 2;
}

class Base
{
    const LIMIT = 5;

    public static $shared = 0;
    public static int $total = 0;

    public int $int = 1;
    public float $float = 0.5;
    public string $string = 's';
    public array $array = [1, 2];
    public ?Base $next = null;
    public int|string $union = 0;
    public int $unset;
    private $hidden = 3;

    public function __construct(public $any = null, public readonly int $fixed = 4) {}

    public function get() { return $this->any; }
    public function hidden() { return $this->hidden++; }
    public function set($any): static { $this->any = $any; return $this; }
    public function &reference() { return $this->any; }
    public static function make($any) { return new static($any); }
}

/** Says when it dies. */
class Noisy extends Base
{
    public function __destruct() { echo 'destroyed ', get_debug_type($this->any), ' ', $this->int, "\n"; }
    public function get() { return $this->int; }
}

/** Small enough to be inlined, and never to be allocated. */
final class Pair
{
    public function __construct(public $left, public $right) {}

    public function swapped(): self { return new self($this->right, $this->left); }
    public function take() { $left = $this->left; $this->left = null; return $left; }
}

class Bomb
{
    public function __destruct() { if (Base::$total >= 0) { throw new LogicException('bomb'); } }
}

/** Runs a callback when it dies or is read as a string. */
class Trap
{
    public function __construct(private Closure $action) {}
    public function __destruct() { if (Base::$total >= 0) { ($this->action)(); } }
    public function __toString(): string { ($this->action)(); return '12'; }
}

class Bag implements ArrayAccess, IteratorAggregate, Countable
{
    private array $items = [0 => 1, 'a' => 2];

    private static function slot($key) { return is_int($key) || is_string($key) ? $key : 9; }
    public function offsetExists($key): bool { echo "exists\n"; return isset($this->items[self::slot($key)]); }
    public function offsetGet($key): mixed { echo "get\n"; return $this->items[self::slot($key)] ?? null; }
    public function offsetSet($key, $value): void { echo "set\n"; $this->items[self::slot($key)] = $value; }
    public function offsetUnset($key): void { unset($this->items[self::slot($key)]); }
    public function getIterator(): Iterator { yield from $this->items; }
    public function count(): int { return count($this->items); }
}

/** The errors that are still to come call this, once. */
function on_next_error(?Closure $action = null): ?Closure
{
    static $pending;
    [$previous, $pending] = [$pending, $action];
    return $previous;
}

function caught(Throwable $error): void
{
    for (; $error; $error = $error->getPrevious()) {
        echo $error::class, ': ', $error->getMessage(), ' at ', $error->getLine(), "\n";
    }
}

function trace(): void
{
    echo json_encode(array_column(debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS), 'line', 'function')), "\n";
}

/** A literal's counts never reach zero, which would hide a wrong one. This makes a copy that is counted. */
function fresh($value) { return unserialize(serialize($value)); }

/** True now and then, but only once the caller is hot. */
function later() { static $calls = 0; return ++$calls % 23 == 0; }

function optional($first = 1, $second = [SEVEN], $third = new stdClass) { return [$first, $second, $third, func_num_args()]; }
function queue(...$values) { $queue = new SplQueue; array_map($queue->push(...), $values); return $queue; }
function first($first, $second) { return $first; }
function clear(&$target) { $target = null; return 1; }
function detach($object) { $object->next = $object->any = null; $object->array = [0]; $object->string = 'cut'; return 1; }
function each_of($values) { foreach ($values as $key => $value) { yield $key => $value; } }
function same($value) { return $value; }
function whole(int $value): int { return $value; }
function real(float $value): float { return $value; }
function text(string $value): string { return $value; }
function bump(&$value) { return ++$value; }
function put(&$target, $value) { $target = $value; }
function &counter() { static $count = 0; $count++; return $count; }
function rest($first = 1, ...$others) { return [$first, ...$others]; }
function arguments($first = 0) { $first = 1; return func_get_args(); }
function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); }
function fail($value) { throw new RuntimeException(get_debug_type($value)); }

// The JIT leaves short runs alone.
(function (): void {
    for ($pass = 0; $pass < 250_000; $pass++);
})();
gc_disable();
set_error_handler(function (int $level, string $message, string $file, int $line): void {
    echo "$level: $message at $line\n";
    on_next_error()?->__invoke();
});
// Destructors that run as the request ends keep quiet.
register_shutdown_function(function (): void {
    echo "shutdown\n";
    Base::$total = -1;
    set_error_handler(fn() => true);
});
