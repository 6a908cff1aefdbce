--TEST--
Enum lookups, and constants that are evaluated on first use
--FILE--
<?php
enum Size: string { case Small = PREFIX . '1'; case Large = '2'; const DEFAULT = self::Small; }
class Loop { const A = self::B; const B = self::A; const int TYPED = PREFIX; private const HIDDEN = 1; }
const PREFIX = '0';
$reads = [
    fn () => [Size::from('01'), Size::from(2), Size::tryFrom('1'), Size::DEFAULT, Size::cases()],
    fn () => Size::from('x'), fn () => Loop::A, fn () => Loop::TYPED, fn () => Loop::HIDDEN, fn () => new Size,
];
foreach ($reads as $read) {
    try { echo json_encode($read()), "\n"; } catch (Error $error) { echo $error::class, ': ', $error->getMessage(), "\n"; }
}
--EXPECTF--
["01","2",null,"01",["01","2"]]
ValueError: "x" is not a valid backing value for enum Size
Error: Cannot declare self-referencing constant self::B
TypeError: Cannot assign string to class constant Loop::TYPED of type int
Error: Cannot access private constant Loop::HIDDEN
Error: Cannot instantiate enum Size
