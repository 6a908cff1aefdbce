<?php

/** Approximates pi by that many terms of a series. */
#[Native] function calculate_pi(int $terms): float {}

/** What `CalculatePiOptimizer` calls instead. */
#[Native(c: 'my_calculate_pi')] function my_calculate_pi(int $terms): float {}
