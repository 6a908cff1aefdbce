<?php
// extension: Core

#[Native, Pure]
function get_class(#[Optional] object $object): string {}

#[Native]
function get_parent_class(#[Optional, ShownAs('object|string')] $object_or_class): string|false {}

#[Native]
function get_called_class(): string {}

#[Native]
function is_a(mixed $object_or_class, string $class, bool $allow_string = false): bool {}

#[Native]
function is_subclass_of(mixed $object_or_class, string $class, bool $allow_string = true): bool {}

#[Native]
function class_exists(string $class, bool $autoload = true): bool {}

#[Native]
function interface_exists(string $interface, bool $autoload = true): bool {}

#[Native]
function trait_exists(string $trait, bool $autoload = true): bool {}

#[Native]
function enum_exists(string $enum, bool $autoload = true): bool {}

#[Native]
function class_alias(string $class, string $alias, bool $autoload = true): bool {}

#[Native]
function get_declared_classes(): array {}

#[Native]
function get_declared_interfaces(): array {}

#[Native]
function get_declared_traits(): array {}
