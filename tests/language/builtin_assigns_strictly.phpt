--TEST--
A builtin assigns to a typed reference under its caller's strict_types, but Reflection and extract do not
--FILE--
<?php declare(strict_types=1);
class A { public string $s = ''; public int $i = 0; public static int $j = 0; }
function t($f) { try { $f(); echo "ok\n"; } catch (Error $e) { echo $e->getMessage(), "\n"; } }
$o = new A;
t(fn() => str_replace('a','b','a',$o->s));
t(fn() => preg_replace('/a/','b','a',-1,$o->s));
t(fn() => (new ReflectionProperty('A','i'))->setValue($o, '5'));
t(fn() => (new ReflectionClass('A'))->setStaticPropertyValue('j', '5'));
t(fn() => unserialize('O:1:"A":1:{s:1:"i";s:1:"5";}'));
t(function () use ($o) { $r = &$o->i; extract(['r' => '5']); });
t(function () use ($o) { $r = &$o->i; (new ReflectionProperty('A','i'))->setValue($o, '5'); });
t(function () use ($o) { sscanf('5', '%s', $o->i); });
t(function () use ($o) { settype($o->i, 'string'); });
--EXPECT--
Cannot assign int to reference held by property A::$s of type string
Cannot assign int to reference held by property A::$s of type string
ok
ok
Cannot assign string to property A::$i of type int
ok
ok
Cannot assign string to reference held by property A::$i of type int
Cannot assign string to reference held by property A::$i of type int
