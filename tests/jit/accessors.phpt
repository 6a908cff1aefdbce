--TEST--
Inlined hooks, magic properties and ArrayAccess run once, also when a guard fails inside
--FILE--
<?php
class Person {
    public int $writes = 0;
    public string $full { get => $this->first . ' ' . $this->last; }
    public $age = 0 { get => $this->age + 1; set { $this->age = $value * 2; } }
    public $counted = 0 { set { $this->writes++; $this->counted = $value + 1; } }
    public function __construct(public $first, public $last) {}
}
class Child extends Person { public $age = 0 { get => parent::$age::get() + 100; } }
class Bag implements ArrayAccess {
    private $secret = 's';
    public function __construct(private array $data) {}
    public function __get($name) { return $this->data[$name] ?? $this->$name ?? 'none'; }
    public function __set($name, $value) { $this->data[$name] = $value; }
    public function offsetGet(mixed $key): mixed { return $this->data[$key]; }
    public function offsetExists(mixed $key): bool { return isset($this->data[$key]); }
    public function offsetSet(mixed $key, mixed $value): void { if ($key === null) $this->data[] = $value; else $this->data[$key] = $value; }
    public function offsetUnset(mixed $key): void {}
}
class Plain { public $nests = false; function __get($name) { return $this->nests ? peek($this) : "got $name"; } }
function peek($object) { return $object->a; }
class Noisy { function __destruct() { echo "destructed\n"; } }
function run($i, $person, $bag) {
    $person->age = $i === 2990 ? 1.5 : $i;
    $person->counted = $i === 2991 ? 0.5 : $i;
    $bag->a = $i === 2992 ? [] : $i;
    $bag['b'] = "b$i";
    $bag[] = $i;
    $plain = new Plain;
    $plain->nests = $i === 2997;
    return json_encode([$person->full, $person->age, $person->writes, $person->counted, $bag->a, $bag->secret, $bag['b'], $bag[0],
        isset($bag['c']), isset($bag['b']), $bag[$i === 2993 ? 'missing' : 'b'], peek($plain)]);
}
set_error_handler(function ($level, $message, $file, $line) { echo "$message on $line\n"; });
$hash = '';
for ($i = 0; $i < 3000; $i++) {
    $person = new ($i === 2994 ? 'Child' : 'Person')("f$i", $i === 2995 ? 1.5 : 'l');
    $line = run($i, $person, new Bag($i === 2996 ? ['b' => new Noisy, 'c' => 1] : []));
    $hash = md5($hash . $line);
    if ($i > 2989) echo $line, "\n";
}
echo $hash, "\n";
--EXPECT--
["f2990 l",4,1,2991,2990,"s","b2990",2990,false,true,"b2990","got a"]
["f2991 l",5983,1,1.5,2991,"s","b2991",2991,false,true,"b2991","got a"]
["f2992 l",5985,1,2993,[],"s","b2992",2992,false,true,"b2992","got a"]
Undefined array key "missing" on 15
["f2993 l",5987,1,2994,2993,"s","b2993",2993,false,true,null,"got a"]
["f2994 l",6089,1,2995,2994,"s","b2994",2994,false,true,"b2994","got a"]
["f2995 1.5",5991,1,2996,2995,"s","b2995",2995,false,true,"b2995","got a"]
destructed
["f2996 l",5993,1,2997,2996,"s","b2996",2996,true,true,"b2996","got a"]
Undefined property: Plain::$a on 21
["f2997 l",5995,1,2998,2997,"s","b2997",2997,false,true,"b2997",null]
["f2998 l",5997,1,2999,2998,"s","b2998",2998,false,true,"b2998","got a"]
["f2999 l",5999,1,3000,2999,"s","b2999",2999,false,true,"b2999","got a"]
26ff32aca69cff9f100f06d024f77098
