--TEST--
What initialises a ghost and a proxy, and what does not
--FILE--
<?php
require __DIR__ . '/attempt.inc';
#[AllowDynamicProperties]
class Point { public int $x = 1; public $list = []; protected $hidden = 2; public int $late; function same() { return $this; } }
$uses = [
    'read' => fn($o) => $o->x, 'write' => fn($o) => $o->x = 5, 'update' => fn($o) => $o->x += 2, 'step' => fn($o) => $o->x++,
    'append' => fn($o) => $o->list[] = 1, 'isset' => fn($o) => isset($o->late), 'coalesce' => fn($o) => $o->nothing ?? 0,
    'unset' => function ($o) { unset($o->x); }, 'dynamic' => fn($o) => $o->extra = 1, 'method' => fn($o) => $o->same() === $o,
    'reference' => function ($o) { $r = &$o->x; $r = 9; }, 'bind' => function ($o) { $r = 8; $o->x = &$r; },
    'foreach' => function ($o) { foreach ($o as $k => $v) { echo $k, ' '; } },
    'foreach by reference' => function ($o) { foreach ($o as &$v) { $v = 7; } },
    'cast' => fn($o) => (array) $o, 'vars' => get_object_vars(...), 'mangled' => get_mangled_object_vars(...),
    'json' => json_encode(...), 'serialize' => fn($o) => strlen(serialize($o)), 'export' => fn($o) => strlen(var_export($o, true)),
    'print' => fn($o) => strlen(print_r($o, true)), 'compare' => fn($o) => $o == new Point, 'clone' => fn($o) => (clone $o)->x,
    'hidden' => fn($o) => $o->hidden, 'exists' => fn($o) => property_exists($o, 'extra'), 'late' => fn($o) => $o->late,
    'properties' => fn($o) => count((new ReflectionObject($o))->getProperties()), 'id' => fn($o) => spl_object_id($o) > 0,
    'walk' => fn($o) => array_walk($o, fn() => 0), 'wrap' => fn($o) => (new ArrayObject($o))['x'], 'current' => fn($o) => @current($o),
];
$class = new ReflectionClass(Point::class);
foreach ($uses as $name => $use) {
    foreach ([$class->newLazyGhost(function ($o) { echo '[init] '; }), $class->newLazyProxy(function () { echo '[make] '; return new Point; })] as $object) {
        echo $name, ': ';
        attempt(fn() => [$use($object), json_encode((array) $object)]);
    }
}
--EXPECTF--
read: [init] array ( 0 => 1, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
read: [make] array ( 0 => 1, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
write: [init] array ( 0 => 5, 1 => '{"x":5,"list":[],"\\u0000*\\u0000hidden":2}', )
write: [make] array ( 0 => 5, 1 => '{"x":5,"list":[],"\\u0000*\\u0000hidden":2}', )
update: [init] array ( 0 => 3, 1 => '{"x":3,"list":[],"\\u0000*\\u0000hidden":2}', )
update: [make] array ( 0 => 3, 1 => '{"x":3,"list":[],"\\u0000*\\u0000hidden":2}', )
step: [init] array ( 0 => 1, 1 => '{"x":2,"list":[],"\\u0000*\\u0000hidden":2}', )
step: [make] array ( 0 => 1, 1 => '{"x":2,"list":[],"\\u0000*\\u0000hidden":2}', )
append: [init] array ( 0 => 1, 1 => '{"x":1,"list":[1],"\\u0000*\\u0000hidden":2}', )
append: [make] array ( 0 => 1, 1 => '{"x":1,"list":[1],"\\u0000*\\u0000hidden":2}', )
isset: [init] array ( 0 => false, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
isset: [make] array ( 0 => false, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
coalesce: [init] array ( 0 => 0, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
coalesce: [make] array ( 0 => 0, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
unset: [init] array ( 0 => NULL, 1 => '{"list":[],"\\u0000*\\u0000hidden":2}', )
unset: [make] array ( 0 => NULL, 1 => '{"list":[],"\\u0000*\\u0000hidden":2}', )
dynamic: [init] array ( 0 => 1, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2,"extra":1}', )
dynamic: [make] array ( 0 => 1, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2,"extra":1}', )
method: array ( 0 => true, 1 => '[]', )
method: array ( 0 => true, 1 => '[]', )
reference: [init] array ( 0 => NULL, 1 => '{"x":9,"list":[],"\\u0000*\\u0000hidden":2}', )
reference: [make] array ( 0 => NULL, 1 => '{"x":9,"list":[],"\\u0000*\\u0000hidden":2}', )
bind: [init] array ( 0 => NULL, 1 => '{"x":8,"list":[],"\\u0000*\\u0000hidden":2}', )
bind: [make] array ( 0 => NULL, 1 => '{"x":8,"list":[],"\\u0000*\\u0000hidden":2}', )
foreach: [init] x list array ( 0 => NULL, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
foreach: [make] x list array ( 0 => NULL, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
foreach by reference: [init] array ( 0 => NULL, 1 => '{"x":7,"list":7,"\\u0000*\\u0000hidden":2}', )
foreach by reference: [make] array ( 0 => NULL, 1 => '{"x":7,"list":7,"\\u0000*\\u0000hidden":2}', )
cast: array ( 0 => array ( ), 1 => '[]', )
cast: array ( 0 => array ( ), 1 => '[]', )
vars: [init] array ( 0 => array ( 'x' => 1, 'list' => array ( ), ), 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
vars: [make] array ( 0 => array ( 'x' => 1, 'list' => array ( ), ), 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
mangled: array ( 0 => array ( ), 1 => '[]', )
mangled: array ( 0 => array ( ), 1 => '[]', )
json: [init] array ( 0 => '{"x":1,"list":[]}', 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
json: [make] array ( 0 => '{"x":1,"list":[]}', 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
serialize: [init] array ( 0 => 65, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
serialize: [make] array ( 0 => 65, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
export: [init] array ( 0 => 89, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
export: [make] array ( 0 => 89, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
print: array ( 0 => 17, 1 => '[]', )
print: array ( 0 => 17, 1 => '[]', )
compare: [init] array ( 0 => true, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
compare: [make] array ( 0 => true, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
clone: [init] array ( 0 => 1, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
clone: [make] array ( 0 => 1, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
hidden: Error: Cannot access protected property Point::$hidden
hidden: Error: Cannot access protected property Point::$hidden
exists: [init] array ( 0 => false, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
exists: [make] array ( 0 => false, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
late: [init] Error: Typed property Point::$late must not be accessed before initialization
late: [make] Error: Typed property Point::$late must not be accessed before initialization
properties: [init] array ( 0 => 4, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
properties: [make] array ( 0 => 4, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
id: array ( 0 => true, 1 => '[]', )
id: array ( 0 => true, 1 => '[]', )
walk: [init] array ( 0 => true, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
walk: [make] array ( 0 => true, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
wrap: 
Deprecated: ArrayObject::__construct(): Using an object as a backing array for ArrayObject is deprecated, as it allows violating class constraints and invariants in %s on line 17
[init] array ( 0 => 1, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
wrap: 
Deprecated: ArrayObject::__construct(): Using an object as a backing array for ArrayObject is deprecated, as it allows violating class constraints and invariants in %s on line 17
[make] array ( 0 => 1, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
current: [init] array ( 0 => 1, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
current: [make] array ( 0 => 1, 1 => '{"x":1,"list":[],"\\u0000*\\u0000hidden":2}', )
