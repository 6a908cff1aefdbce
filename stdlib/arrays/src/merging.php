<?php

#[Native] function array_merge(array ...$arrays): array {}
#[Native] function array_merge_recursive(array ...$arrays): array {}
#[Native] function array_replace(array $array, array ...$replacements): array {}
#[Native] function array_replace_recursive(array $array, array ...$replacements): array {}
