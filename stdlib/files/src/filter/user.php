<?php

const PSFS_PASS_ON = 2;
const PSFS_FEED_ME = 1;
const PSFS_ERR_FATAL = 0;
const PSFS_FLAG_NORMAL = 0;
const PSFS_FLAG_FLUSH_INC = 1;
const PSFS_FLAG_FLUSH_CLOSE = 2;

#[Native]
function stream_filter_register(string $filter_name, string $class): bool {}

#[Native]
function stream_bucket_make_writeable($brigade): ?StreamBucket {}

#[Native]
function stream_bucket_prepend($brigade, StreamBucket $bucket): void {}

#[Native]
function stream_bucket_append($brigade, StreamBucket $bucket): void {}

#[Native]
function stream_bucket_new($stream, string $buffer): StreamBucket {}

class php_user_filter
{
    public string $filtername = '';
    public mixed $params = '';
    public $stream = null;

    #[TentativeReturnType]
    public function filter($in, $out, &$consumed, bool $closing): int
    {
        foreach (['in' => 1, 'out' => 2] as $name => $position) {
            if (!is_resource($$name)) {
                $given = get_debug_type($$name);
                throw new TypeError(__METHOD__ . "(): Argument #$position (\$$name) must be of type resource, $given given");
            }
        }
        return PSFS_ERR_FATAL;
    }

    #[TentativeReturnType]
    public function onCreate(): bool
    {
        return true;
    }

    #[TentativeReturnType]
    public function onClose(): void
    {
    }
}

final class StreamBucket
{
    public $bucket = null;
    public string $data;
    public int $datalen;
    public int $dataLength;
}
