//! PHP values for Howdah: strings, arrays, objects, the request heap and the cycle collector.
