<?php

/** The variables that calls.txt uses. Both runtimes make the same ones. */

declare(strict_types=1);

namespace Builtins;

const NAMES = ['order', 'customer', 'id', 'language', 'shipping_address', 'total', 'handler', 'createdAt'];
const FILLERS = ['and', 'the', 'Warehouse', 'sends', 'an', 'invoice,', 'with', 'every', 'parcel', 'to', 'Branch', 'managers'];

class Order
{
    public int $id = 7;
    public string $status = 'open';
    public float $total = 19.5;
    protected bool $isPaid = false;

    public function getTotal(): float
    {
        return $this->isPaid ? 0.0 : $this->total;
    }

    public static function create(): self
    {
        return new self();
    }
}

final class Refund extends Order
{
    public ?string $reason = null;
}

/** The inputs that grow: each has `$size` elements, or about as many words. */
function sized_input(string $name, int $size, string $folder): mixed
{
    $other = static fn(string $name): mixed => sized_input($name, $size, $folder);
    $each = static fn(callable $make): array => array_map($make, range(0, $size - 1));
    $random = new \Random\Randomizer(new \Random\Engine\Mt19937(1));
    $filler = static fn(): string => FILLERS[$random->getInt(0, count(FILLERS) - 1)];
    $text = static fn(): string => 'Order ' . implode(' ', array_slice($each($filler), 2)) . ' 42-end';
    return match ($name) {
        'size' => $size,
        'numbers' => $each(static fn(): int => $random->getInt(0, 10 * $size)),
        'words' => $each(static fn(int $at): string => $at % 500 === 5 ? NAMES[$at % 8] : $filler() . $random->getInt(0, $size)),
        'keys' => $each(static fn(int $at): string => "{$filler()}_$at"),
        'map' => array_combine($other('keys'), $other('numbers')),
        'overrides' => array_slice($other('map'), intdiv($size, 2)) + ['extra' => 1],
        'rows' => array_map(
            static fn(int $id): array => ['id' => $id, 'name' => $filler(), 'price' => $id * 1.25, 'tags' => ['new', $filler()]],
            range(1, intdiv($size, 4)),
        ),
        'iterator' => new \ArrayIterator($other('numbers')),
        'json' => json_encode($other('rows')),
        'serialized' => serialize($other('rows')),
        'text' => $text(),
        'padded' => "  {$text()} \n",
        'shouted' => strtoupper($text()),
        'encoded' => rawurlencode($text()),
        'lines' => wordwrap($text(), 30),
        'unicode' => strtr($text(), ['a' => 'ä', 'W' => 'Ŵ', 'O' => 'Ö']),
        'html' => str_repeat('<p class="note">Fish & chips for the whole table.</p>', intdiv($size, 8)),
        'source' => '<?php ' . str_repeat("\$total = round(\$price * 1.2, 2); // Tax.\n", intdiv($size, 8)),
        'textFile' => file_with("$folder/$size.text", $other('lines')),
        'stream' => memory_with($other('lines')),
        default => null,
    };
}

/** The inputs that have one size. A call picks from a list by its pass, so that no argument is the same each time. */
function fixed_input(string $name, string $folder): mixed
{
    return match ($name) {
        'limit' => 40,
        'factor' => 1.377,
        'names' => NAMES,
        'options' => ['id' => 1, 'total' => null, 'debug' => false, 'handler' => 'file', 'order' => 'asc'],
        'mixed' => [1, 'one', [1], null, 1.5, true, new Order(), STDERR],
        'tables' => array_map(str_split(...), NAMES),
        'changes' => [['name' => 'renamed', 'tags' => [1 => 'sale']], ['price' => 3.5]],
        'pairs' => ['Warehouse' => 'depot', 'invoice' => 'bill', '42' => 'forty-two'],
        'numerals' => ['42', '1700000000', '3.14', 'twelve'],
        'colours' => ['ff8800', '1e'],
        'versions' => ['8.5.9', '7.4.33', '8.1.0-RC1', '10.2'],
        'dates' => ['2024-03-15 10:30:00', '+1 day', 'Fri, 15 Mar 2024 10:30:00 +0100', 'next monday'],
        'paths' => ['/var/www/app/src/Kernel.php', 'config/routes.yaml', '/var/log/app.log', '/usr/share/php/Twig/Environment.php'],
        'urls' => ['https://example.com/shop/cart?item=42&size=m#total', 'mysql://app@db.example.com:3306/orders'],
        'objects' => [new Order(), new Refund()],
        'classes' => [Order::class, \Countable::class, \ArrayObject::class, 'Builtins\Missing'],
        'constants' => ['PHP_INT_SIZE', 'E_WARNING', 'APP_DEBUG', 'PHP_EOL'],
        'functions' => ['mb_strlen', 'app_path', 'array_is_list', 'Builtins\fixed_input'],
        'extensions' => ['json', 'mbstring', 'xdebug', 'ctype'],
        'settings' => ['precision', 'default_charset'],
        'variables' => ['PATH', 'APP_ENV'],
        'callables' => [static fn(): int => 1, 'strlen', [new Order(), 'getTotal'], 'Builtins\Order::create'],
        'isOdd' => static fn(int $number): bool => ($number & 1) === 1,
        'compare' => static fn(int $left, int $right): int => $left <=> $right,
        'negate' => static fn(int &$number): int => $number = -$number,
        'bracket' => static fn(array $match): string => "[$match[0]]",
        'arguments' => static fn(int $_first, int $_second): array => func_get_args(),
        'argumentCount' => static fn(int $_first, int $_second): int => func_num_args(),
        'places' => [file_with("$folder/notes.txt", 'A short note.'), $folder],
        'scratch' => "$folder/scratch",
        'handle' => fopen(file_with("$folder/notes.txt", 'A short note.'), 'r'),
        'memory' => memory_with(''),
        'curl' => curl_init(),
        default => null,
    };
}

function file_with(string $path, string $contents): string
{
    file_put_contents($path, $contents);
    return $path;
}

function memory_with(string $contents): mixed
{
    $stream = fopen('php://memory', 'w+') ?: throw new \RuntimeException('cannot open a stream');
    fwrite($stream, $contents);
    return $stream;
}
