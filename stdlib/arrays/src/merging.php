<?php

#[Native, Pure] function array_merge(array ...$arrays): array {}
#[Native, Pure] function array_merge_recursive(array ...$arrays): array {}
#[Native, Pure] function array_replace(array $array, array ...$replacements): array {}
#[Native, Pure] function array_replace_recursive(array $array, array ...$replacements): array {}
