<?php

#[Native, Pure]
function number_format(
    #[ShownAs('float')] int|float $num,
    int $decimals = 0,
    ?string $decimal_separator = ".",
    ?string $thousands_separator = ",",
): string {}
