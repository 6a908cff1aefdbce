<?php
// extension: curl

#[Native] function curl_version(): array|false {}
