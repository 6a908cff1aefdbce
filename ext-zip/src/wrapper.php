<?php
// extension: zip

/** Reading `zip://ARCHIVE#ENTRY` gives an entry. The context's `zip` option `password` opens an encrypted one. */
#[Service('stream_wrapper', 'zip')]
final class ZipEntryStream
{
    public mixed $context = null;
    /** @var resource */
    private mixed $contents;
    private int $modified = 0;

    public function stream_open(string $url, string $mode, int $options, ?string &$opened): bool
    {
        [$path, $name] = explode('#', substr($url, strlen('zip://')), 2) + [1 => ''];
        $archive = new ZipArchive();
        if ($name === '' || !str_starts_with($mode, 'r') || $archive->open($path, ZipArchive::RDONLY) !== true) {
            return false;
        }
        $password = is_resource($this->context) ? stream_context_get_options($this->context)['zip']['password'] ?? null : null;
        if (is_string($password)) {
            $archive->setPassword($password);
        }
        /** @var resource|false $contents */
        $contents = $archive->getStream($name);
        if ($contents === false) {
            return false;
        }
        $this->contents = $contents;
        $this->modified = (int) ($archive->statName($name)['mtime'] ?? 0);
        return true;
    }

    public function stream_read(int $count): string|false
    {
        return fread($this->contents, $count);
    }

    public function stream_eof(): bool
    {
        return feof($this->contents);
    }

    public function stream_seek(int $offset, int $whence): bool
    {
        return fseek($this->contents, $offset, $whence) === 0;
    }

    public function stream_tell(): int
    {
        return (int) ftell($this->contents);
    }

    public function stream_set_option(int $option, int $first, ?int $second): bool
    {
        return false;
    }

    public function stream_stat(): array
    {
        $size = (int) (fstat($this->contents)['size'] ?? 0);
        return ['mode' => 0o100_000, 'nlink' => 1, 'size' => $size] + array_fill_keys(['atime', 'mtime', 'ctime'], $this->modified);
    }
}
