--TEST--
Describing, reading and calling the members of a class
--FILE--
<?php
#[Attribute(Attribute::TARGET_METHOD)]
class Route { function __construct(public string $path, public array $methods = ['GET']) {} }
interface Runs { function run(int|string|null $id): ?static; }
abstract class Base implements Runs { protected static $count = 1; private $secret = 'base'; }
/** A job. */
final class Job extends Base {
    final protected const int LIMIT = 3;
    function __construct(public readonly (Countable&Traversable)|null $items = null, private int $tries = self::LIMIT) {}
    #[Route('/run', methods: ['POST']), Route('/again')]
    function run(int|string|null $id, iterable &...$rest): ?static { return $this; }
    #[Route('/tries')]
    private function tries(): int { return $this->tries; }
}
echo $class = new ReflectionClass(Job::class);
$job = $class->newInstance(tries: 7);
var_dump($class->getMethod('tries')->invoke($job), (new ReflectionProperty('Base', 'secret'))->getValue($job));
echo implode(' ', $class->getMethod('run')->getParameters()[0]->getType()->getTypes()), "\n";
echo json_encode($class->getMethod('tries')->getAttributes(Route::class)[0]->newInstance()), "\n";
$failures = [
    fn () => $class->getMethod('run')->getAttributes()[0]->newInstance(), fn () => $class->getProperty('secret'),
    fn () => $class->getMethod('run')->invoke(new stdClass, 1), fn () => new ReflectionClass('Missing'), fn () => clone $class,
];
foreach ($failures as $fail) {
    try { $fail(); } catch (Throwable $error) { echo $error::class, ': ', $error->getMessage(), "\n"; }
}
--EXPECTF--
/** A job. */
Class [ <user> final class Job extends Base implements Runs ] {
  @@ %s 7-14

  - Constants [1] {
    Constant [ final protected int LIMIT ] { 3 }
  }

  - Static properties [1] {
    Property [ protected static $count = 1 ]
  }

  - Static methods [0] {
  }

  - Properties [2] {
    Property [ public protected(set) readonly (Countable&Traversable)|null $items ]
    Property [ private int $tries ]
  }

  - Methods [3] {
    Method [ <user, ctor> public method __construct ] {
      @@ %s 9 - 9

      - Parameters [2] {
        Parameter #0 [ <optional> (Countable&Traversable)|null $items = NULL ]
        Parameter #1 [ <optional> int $tries = self::LIMIT ]
      }
    }

    Method [ <user, overwrites Runs, prototype Runs> public method run ] {
      @@ %s 11 - 11

      - Parameters [2] {
        Parameter #0 [ <required> string|int|null $id ]
        Parameter #1 [ <optional> Traversable|array &...$rest ]
      }
      - Return [ ?static ]
    }

    Method [ <user> private method tries ] {
      @@ %s 13 - 13

      - Parameters [0] {
      }
      - Return [ int ]
    }
  }
}
int(7)
string(4) "base"
string int null
{"path":"\/tries","methods":["GET"]}
Error: Attribute "Route" must not be repeated
ReflectionException: Property Job::$secret does not exist
ReflectionException: Given object is not an instance of the class this method was declared in
ReflectionException: Class "Missing" does not exist
Error: Trying to clone an uncloneable object of class ReflectionClass
