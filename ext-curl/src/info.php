<?php
// extension: curl

#[Native] function curl_getinfo(CurlHandle $handle, ?int $option = null): mixed {}
