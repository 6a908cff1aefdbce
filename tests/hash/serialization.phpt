--TEST--
A HashContext is serialized in PHP's format, and resumes from it
--FILE--
<?php
// Contexts that PHP serialized after 150 bytes, deflated.
$stored = [
    '87cyNLRS8kgsznDOzytJrShRsjK1qs60MrAutjK2UspNMVKyzrQytAaJZFoZWSdamcCkTSyslPiYvzBGKSxeuaLK1yyLt2N9zEOpbPP9dpZrvvOsDDZeuHUCt1GxhGPgl5X/68+JTXDOghhWbGVoZqXk/FLAY8Oas1KVPocis6OZHiuBLYDIpaalZ2RmMcABSM4YiM2sayEMIyA2AbrGwKq6thYA',
    'jZAxDsIwDEU5S3akOImdxB1Z2DhDoAWCBAztgFT17iRtjWAjkuWnb+vH+gcGYLVP/XX3fAzda1CMPGbWTc+W1b1F1WSGpiqZTZPY2GVeVNQ/s8IEEYyPoQq21BYQNJKGWXGlyAfyEQkL47wRtLGRrKv7VL4lxyrf0vHUdufL9Zs2f796tF8PC2uPawctIKeDEbACTgAFSEB8QYxBnI04m08oi/O0pGHmDBJrHqfpDQ==',
    'tZE9TgQxDIXvkh7JdvyTeEoaOs4QYGGGAorZAmk1dyf2LhISNUUi5+VL3ovz6IheHsa+3n9+nE9f5+Lil81h2V297OsQpLJsjkuIm9MynPCKbH6H1BsbYtUbg2CqINyTnYR2ZcZmsVlDqEKAVrXNBc/RK2gX5LhB4hQAqpq0APLayrWbgMTCghJrZiRBB9SFW0PBrMPCDGCaKGWgUAiYlbpCRMDIYooGapBMTFrZCKomkUnROlfmaRdSZEVjIVXKWGEvMJ+HTcMEU53xE7z1K0Nl0X86GL1Fal629/H0/HJ6fVt/V3+V/6rKclz/hPIrhoNfjuMb',
    '87cyNLRS8kgsznDOzytJrShRsjK1qs60MrAutrKwUirOSDTWNTI1U7LOtDK0BglnWhlZJ1oZwdQYGRhYKWluey6lV3X64DnFXbcmiri/+KgrMPPJw/DyLaWuf7cufHZ3o8rJt6+/3on9vv+b37Sm1e8MWOdNnqQ6LSV2wjGZzI2HGP2eLVArLYq+8DVdpbF/ov13wzt8K5K1LBJ9687qXJB0yTnNFfLv3AKGf89vT9gfMTdqlYbcp5XiOQY6l7/PiV6z/IXwBjHGWzP6o8qMe7uLKxduWiT0hXGGUOk7G/fwF9+Pzm/fH/8s7w/rGoOdrdd8Xu1W5jzT1rlgdcjJNbzMh+cGz5B721X6f7J3iP7zszBfGppY12ZaGYNYBiAfmwB9bGBVXVsLAA==',
    'fVFBTsQwDNwDL8l9pdhOnNg9cuHGGwostGhFV+xKIKH+iSdiuxyQQFRK5RlPJhPnVgE03Yzn6Xp5uRzeL0mrfsyah7OKprdpfj2eluWYhllhcH5WHEbFvKlm3UNGQJTK+K0hBhHgIqF1BUhhRgTyrq2Wc5NSstclFL0yNKcN1WCaUVQzeZ+dadzsKKwOXAYkxB0bO9FjDwF3ssMN+NqXzNSa1EjmYQE7ZDGJ54T4eVSoJVwg4kohrA1LtGkzNiMkqI7AE0mrnQSz1+CBu5SMtjNs2KZHqGn373f1GVP1u2Ak7AHDQcyBi6b5eby7fzg8Pk0/q930N/+7SsO6jRxj1KPau63rFw==',
    'jY+7DsIwDEX5lswgxY7zckYWNr4hQGnDABLtgFT134nTDox48uP4+vrMAKxOeRyOr+fUfSbFlufCOo0MmtVU+u4NGPakUmFIMimMKct0XqsDGGuJfAS/MRAw2khkQ4MrYr3XGEC7WhhpBAcI6GLNqWkQOE9otOBWNACcNS40RNZAo5B+8xCqQ0esyiNfrrfu3g+/2e7vkL/kBGJaVm/YPGWuDy7LFw==',
    'TZBNbgMhDIV7FvaRsMH4Z5bZZNczTNtJQxep1EmlStHcvZgMVZEQ37MfBvvZACyc5vVy/Lzelp9bMLJ7tTitViys1+X89R2majB5sBpOs2F8WKqJcooSE+yOA0YQ4Ky5dG+LFiXRDJ5NromYiVLWJrJfEQXiwkBN+D6QJmJhdHsvo1JipOSavYQAsCCgJ2X/l+4nxAHjx4AD0oA8gAaUAf0BjJ29NvYmtI0joYX6Mb+8vi3n98t/evpbYdoebWLvbrY2qW37BQ==',
    'ZVC7TgMxEORb3Efyvu29koYu33BASI6CFHcFErp/j9eOECiWVvKOZ2fWc3QATy/zenm+fm2n7y25+M/ieVqdPZ2v65amxWEKaHGcZsc8CIsfRK1wZsA75VBBCNFgcBsASIRVyQKhVlasZlaOV+4MMhFWEmuddIQhi4Bq8DWqtvdqGDPBQjBFsXAsfUAlh2yJrnbEoCAXkZDo2zSoiGKWEgSAMVe4YUJhC2NfE6jEQxzon3pYAz/Ky6O8dsEcxmD37CC263+A2tIl9LR8zq9v76eP8+Xv7en3pGkfqY20Zm/R7/sN',
    'JcoxDoAgEAXRu3CCXRANf0sbO89AiInbaCIUJoS7i9q+mRXMMEvM+3weZbuLgUdVkGSMMOlKziYjCpYXFVYi+D86Bpq8JwokTeG+rBj6QqitPQ==',
    'Lcs7DoAgEEXRvdCTzCACvilt7FwDhcZptNAYE8Pe/bY35/ZghunyOrXLvA3HZlDjVJCsCDDjvHPwRhQsT1Q4yXCfUNhIdSLfcPiFZY6Jk6cqSlFU76Dw90Q4S7kA',
    'LYu9CoAwEIPfpbtwZ20r6eji5jN0ELxBBX9AkL67pxYCIcmXAcwwfdqnbl2O8ToMHG4BxR0tzHxuKptMFHB8a0EdE+zPCCqmYEMg76ggHFpXe6/2sVrolAW2xEbvhDvnBw==',
    'LY3BCsJADET/Ze+FZJPsZrNHL978hiKCPahgKwil/27SSpLDPCYzF0O0dB7n++n1XG7fJZnYOhn02dTS4/P2pWvqk2EPPFnuo7XD45CxKQMD/B0DkTCSct2tDpig5NZIXVAAzLU0ztiaK46/KligqIoL2YEKZZ/iIm6o0jIUwbBHsj97M6NGRSSjQN+OgrzHjga2btsP',
    'LY0xDsIwDEXvkr2S7Thx7IwsbJyhA4gMgESLhFT17jgpkpf/9P73xRAtnOflfno91+t3DZZsawZ1sWLh8Xn7xVuozbB23IzqbHo4zSZkJkGhQn9lyiyAIImG6xBVImXh6CGODqCAMxVP3BVfUIgi2UMaoCRScuYhj45yQtWYut97U+QMAKzdL72ToO7HBxq7s4Ft+/4D',
    'PU67DsMwCPwX75V42AbjsUu2fkOGSsnSDskQKcq/F9tRhxPcHXC8DNHCNG/L8/vZ38ceLNm5GtTNm3AcC1Ooq2Ft2mpUZ0MaE64muD3sngOZI3NSdtKAorEAsWQn0fHASEVAsDhJXVCBwpqgHct9J2GGrNpsaVeFYkvQ+4tyV/xvjP+ukUk9ajaw87p+',
    'VZA7bsNADETvot4AyeVfZRp3OYOKAFaTFHYhwPDds6TiIoWI4Wj2LZefiZjLdbvfPn6+H1/HY0nJ556w3qdYjuOmvKx74lrenrRuSXQmpivw79+eF0LQYWI+mzE/c8BhIyrEFZgdoqJZxaUcHmw60KbWToSMYBSpM+W6hgeTFa+4l9mEumnFowzheYMMKh72TCowAQzFwC6GFgSuRURqx4WCAoqLXdSZBjsXFLkzggrq3uQqZMTN079n9+AtajZqcrxXAm9xLul1LoV6GVtCPl+vXw==',
    'tY8xDsIwDEXvkhkk242dxBlZ2DhDgEKLEAytEFLVu5OkHZCY2fxfXpz8gyKq2aeh2z0fY/sejbJOvUIcFEFNl17pjgIba2KvGMtJrxRTuTctiS17hwiwGlsmCUgAtqoZItjAjYjk0BTDswCIraBY1qNtAOoKLgJmIyMOISephB0hOEdlo6sEJRBbbIrjyztUF4T1l1hLkFfT39LxdG4v1+57+iX/mkycl+JU+yYFneb5Aw==',
];
foreach ($stored as $text) {
    $context = unserialize(gzinflate(base64_decode($text)));
    hash_update($context, 'and the rest');
    echo $context->__debugInfo()['algo'], ' ', substr(hash_final($context), 0, 32), "\n";
}
$all = '';
foreach (array_diff(hash_algos(), ['xxh3', 'xxh128']) as $algorithm) {
    $context = hash_init($algorithm);
    $all .= serialize($context);
    hash_update($context, str_repeat('abcdefghij', 15));
    $all .= hash_final(unserialize(serialize($context)));
}
echo md5($all), "\n";
function attempt(callable $action) {
    try {
        $action();
    } catch (Exception $e) {
        echo $e->getMessage(), "\n";
    }
}
function damaged(string $algorithm, int $index, mixed $value): string {
    $parts = hash_init($algorithm)->__serialize();
    $parts[2][$index] = $value;
    return 'O:11:"HashContext"' . substr(serialize($parts), 1);
}
attempt(fn() => serialize(hash_init('md5', HASH_HMAC, 'key')));
attempt(fn() => serialize(hash_init('xxh3')));
attempt(fn() => unserialize('O:11:"HashContext":0:{}'));
attempt(fn() => unserialize(damaged('sha1', 6, 'text')));
attempt(fn() => unserialize(damaged('sha512', 3, null)));
attempt(fn() => unserialize(damaged('md2', 3, 16)));
attempt(fn() => unserialize(damaged('whirlpool', 17, 5)));
--EXPECT--
md2 f929cd239dc18b706a5863b5e5f2f46a
md5 bad82a212b97a4f4768fcc0981ef4516
sha512 a5c72ee4d3db4db47c8e6a70d6c75e92
sha3-256 297ec5f1c097f067aa201cd0cd00d1d8
whirlpool 03b9b1eaad7d57606281e424153e42e7
tiger128,4 76132a0178d9a72da474e75a50e9f65f
snefru c45d9801ef8242098c77b4004334585e
gost 0a1a85efe33377ceb97aa27c8512d9c8
crc32c 376d83cb
fnv164 a8c74b5ee3e3f824
murmur3a 31d8740e
murmur3c 9ef6c9f90dd8d43ce472d6ac25a64c85
murmur3f 6f20c59a1bc28681403f3c44cc10df42
xxh32 c17c036f
xxh64 ab01c7d31f091c0a
haval160,4 8d59128bcb3327743dc5b8df85aa7142
450930405095b6792f13b31d39a885e0
HashContext with HASH_HMAC option cannot be serialized
HashContext for algorithm "xxh3" cannot be serialized
Incomplete or ill-formed serialization data
Incomplete or ill-formed serialization data ("sha1" code -1024)
Incomplete or ill-formed serialization data ("sha512" code -1008)
Incomplete or ill-formed serialization data ("md2" code -2000)
Incomplete or ill-formed serialization data ("whirlpool" code -2000)
