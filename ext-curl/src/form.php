<?php
// extension: curl

#[NotSerializable]
class CURLFile
{
    public string $name = '';
    public string $mime = '';
    public string $postname = '';

    #[Native]
    public function __construct(string $filename, ?string $mime_type = null, ?string $posted_filename = null) {}

    #[TentativeReturnType]
    public function getFilename(): string
    {
        return $this->name;
    }

    #[TentativeReturnType]
    public function getMimeType(): string
    {
        return $this->mime;
    }

    #[TentativeReturnType]
    public function getPostFilename(): string
    {
        return $this->postname;
    }

    #[TentativeReturnType]
    public function setMimeType(string $mime_type): void
    {
        $this->mime = $mime_type;
    }

    #[TentativeReturnType]
    public function setPostFilename(string $posted_filename): void
    {
        $this->postname = $posted_filename;
    }
}

class CURLStringFile
{
    public string $data;
    public string $postname;
    public string $mime;

    public function __construct(string $data, string $postname, string $mime = 'application/octet-stream')
    {
        $this->data = $data;
        $this->postname = $postname;
        $this->mime = $mime;
    }
}

#[Native]
function curl_file_create(string $filename, ?string $mime_type = null, ?string $posted_filename = null): CURLFile {}
