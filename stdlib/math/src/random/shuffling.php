<?php

#[Native] function shuffle(array &$array): true {}
#[Native] function str_shuffle(string $string): string {}
#[Native] function array_rand(array $array, int $num = 1): int|string|array {}
