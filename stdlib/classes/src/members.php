<?php
// extension: Core

#[Native]
function get_object_vars(object $object): array {}

#[Native]
function get_mangled_object_vars(object $object): array {}

#[Native]
function get_class_vars(string $class): array {}

#[Native]
function get_class_methods(#[ShownAs('object|string')] $object_or_class): array {}

#[Native]
function method_exists($object_or_class, string $method): bool {}

#[Native]
function property_exists($object_or_class, string $property): bool {}
