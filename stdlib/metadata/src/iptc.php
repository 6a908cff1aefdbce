<?php

#[Native] function iptcembed(string $iptc_data, string $filename, int $spool = 0): string|bool {}
#[Native] function iptcparse(string $iptc_block): array|false {}
