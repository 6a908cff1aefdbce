<?php
// extension: Core

namespace Howdah;

/** What `ob_start('ob_iconv_handler')` runs. PHP has no function of that name. */
#[Native]
function ob_iconv_handler(string $string, int $status): string {}
