<?php

header('Content-Type: application/json');
echo json_encode(['hello' => 'world', 'numbers' => [1, 2, 3]]);
