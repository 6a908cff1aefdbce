<?php

/** A Redis server of a test's own, on loopback and on a socket, with the password `secret`. */
final class RedisServer
{
    public readonly int $port;
    public readonly string $socket;
    private readonly int $owner;
    private $process;

    public function __construct()
    {
        $probe = stream_socket_server('tcp://127.0.0.1:0');
        $this->port = (int) explode(':', stream_socket_get_name($probe, false))[1];
        fclose($probe);
        $this->socket = sys_get_temp_dir() . '/' . uniqid('redis') . '.sock';
        $this->owner = getmypid();
        $this->start();
    }

    public function start(): void
    {
        $options = ['--bind', '127.0.0.1', '--port', $this->port, '--unixsocket', $this->socket, '--requirepass', 'secret', '--save', ''];
        $this->process = proc_open(['redis-server', ...$options], [['null'], ['null']], $pipes);
        while (!file_exists($this->socket) && proc_get_status($this->process)['running']) {
            usleep(5000);
            clearstatcache();
        }
    }

    public function stop(): void
    {
        proc_terminate($this->process);
        proc_close($this->process);
        $this->process = null;
    }

    /** What `redis-cli` prints for these arguments. */
    public function ask(string ...$arguments): string
    {
        $command = ['redis-cli', '-s', $this->socket, '-a', 'secret', '--no-auth-warning', ...$arguments];
        return trim(shell_exec(implode(' ', array_map(escapeshellarg(...), $command))));
    }

    public function __destruct()
    {
        if ($this->process !== null && getmypid() === $this->owner) $this->stop();
    }
}
