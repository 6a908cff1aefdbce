<?php

#[Native] function net_get_interfaces(): array|false {}
