--TEST--
What a write reports when its place is a reference
--FILE--
<?php
class Typed { public int $own = PHP_INT_MAX; public static int $shared = PHP_INT_MAX; }
$typed = new Typed;
[$own, $shared] = [null, null];
$own = &$typed->own;
$shared = &Typed::$shared;
try { $typed->own += 1; } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
try { Typed::$shared *= 2; } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
try { $typed->own .= 'x'; } catch (TypeError $error) { echo $error->getMessage(), "\n"; }
try { $typed->own = 'x'; } catch (TypeError $error) { echo $error->getMessage(), "\n"; }

$false = false;
$alias = &$false;
unset($false[0][1]);
echo "then the element itself\n";
unset($false[0]);
--EXPECTF--
Cannot assign float to reference held by property Typed::$own of type int
Cannot assign float to reference held by property Typed::$shared of type int
Cannot assign string to reference held by property Typed::$own of type int
Cannot assign string to property Typed::$own of type int
then the element itself

Deprecated: Automatic conversion of false to array is deprecated in %s on line 16
