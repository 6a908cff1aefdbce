<?php
// extension: Core

#[Native(instance: 'Closure'), NotSerializable]
final class Closure
{
    private function __construct() {}

    #[Native] public static function bind(Closure $closure, ?object $newThis, object|string|null $newScope = "static"): ?Closure {}
    #[Native] public function bindTo(?object $newThis, object|string|null $newScope = "static"): ?Closure {}
    #[Native] public function call(object $newThis, #[CollectsNamed] mixed ...$args): mixed {}
    #[Native] public static function fromCallable(#[ShownAs('callable')] $callback): Closure {}
    #[Native] public static function getCurrent(): Closure {}
    #[Native] private function __dump(): array {}
}
