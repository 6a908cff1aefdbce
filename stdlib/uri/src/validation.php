<?php
// extension: uri

namespace Uri\WhatWg;

class InvalidUrlException extends \Uri\InvalidUriException
{
    public readonly array $errors;

    public function __construct(string $message = "", array $errors = [], int $code = 0, ?\Throwable $previous = null)
    {
        $valid = array_filter($errors, static fn(mixed $error): bool => $error instanceof UrlValidationError);
        if (array_values($valid) !== $errors) {
            throw new \ValueError(__METHOD__ . '(): Argument #2 ($errors) must be a list of ' . UrlValidationError::class);
        }
        parent::__construct($message, $code, $previous);
        $this->errors = $errors;
    }
}

final readonly class UrlValidationError
{
    public function __construct(
        public string $context,
        public UrlValidationErrorType $type,
        public bool $failure,
    ) {}
}

// @mago-expect lint:too-many-enum-cases
enum UrlValidationErrorType
{
    case DomainToAscii;
    case DomainToUnicode;
    case DomainInvalidCodePoint;
    case HostInvalidCodePoint;
    case Ipv4EmptyPart;
    case Ipv4TooManyParts;
    case Ipv4NonNumericPart;
    case Ipv4NonDecimalPart;
    case Ipv4OutOfRangePart;
    case Ipv6Unclosed;
    case Ipv6InvalidCompression;
    case Ipv6TooManyPieces;
    case Ipv6MultipleCompression;
    case Ipv6InvalidCodePoint;
    case Ipv6TooFewPieces;
    case Ipv4InIpv6TooManyPieces;
    case Ipv4InIpv6InvalidCodePoint;
    case Ipv4InIpv6OutOfRangePart;
    case Ipv4InIpv6TooFewParts;
    case InvalidUrlUnit;
    case SpecialSchemeMissingFollowingSolidus;
    case MissingSchemeNonRelativeUrl;
    case InvalidReverseSoldius;
    case InvalidCredentials;
    case HostMissing;
    case PortOutOfRange;
    case PortInvalid;
    case FileInvalidWindowsDriveLetter;
    case FileInvalidWindowsDriveLetterHost;
}
