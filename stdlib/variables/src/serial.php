<?php

#[Native] function serialize(mixed $value): string {}
#[Native] function unserialize(string $data, array $options = []): mixed {}

#[AllowDynamicProperties]
final class __PHP_Incomplete_Class {}
