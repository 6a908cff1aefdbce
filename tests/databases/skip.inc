<?php
if (!getenv('TEST_SERVERS')) {
    exit('skip needs tests/databases/with-servers');
}
