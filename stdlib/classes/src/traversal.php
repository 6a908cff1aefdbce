<?php
// extension: Core

namespace Howdah;

/** What a loop holds its iterator in. No script is given one. */
#[\NotSerializable]
final class Traversal
{
    private object $iterator;

    private function __construct() {}
}
