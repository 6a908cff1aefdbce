<?php
// extension: SPL

#[Native]
function class_implements($object_or_class, bool $autoload = true): array|false {}

#[Native]
function class_parents($object_or_class, bool $autoload = true): array|false {}

#[Native]
function class_uses($object_or_class, bool $autoload = true): array|false {}

#[Native, Pure]
function spl_object_id(object $object): int {}

#[Native, Pure]
function spl_object_hash(object $object): string {}
