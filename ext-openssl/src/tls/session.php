<?php
// extension: openssl

namespace Howdah;

/** One side of a TLS connection, for streams. It only turns bytes into bytes: the stream does the sending. */
#[Native(instance: 'Session'), Service('transport_security', 'tls'), NotSerializable]
final class TlsSession
{
    /** Takes a `STREAM_CRYPTO_METHOD_*`, the host that was asked for, and a context's `ssl` options. */
    #[Native]
    public function start(int $method, string $host, array $options): bool {}

    /** Whether the peer is accepted, or null if it has more to send. */
    #[Native]
    public function negotiate(string $received): ?bool {}

    /** Null once there will be no more. */
    #[Native]
    public function decrypt(string $received): ?string {}

    #[Native]
    public function encrypt(string $plain): bool {}

    #[Native]
    public function finish(): void {}

    /** What is to be sent to the peer. */
    #[Native]
    public function takeOutput(): string {}

    /** The warnings that explain a failure. */
    #[Native]
    public function takeProblems(): array {}

    /** The protocol and cipher, for `stream_get_meta_data`. */
    #[Native]
    public function describe(): array {}

    /** The context options that hold the certificates which the script asked for. */
    #[Native]
    public function captured(): array {}
}
