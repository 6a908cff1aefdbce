--TEST--
Every algorithm, whole and in pieces, at the lengths around its block size
--FILE--
<?php
$text = implode(' ', range(1, 120));
foreach (hash_algos() as $algorithm) {
    $digests = '';
    foreach ([0, 1, 3, 15, 16, 17, 31, 32, 55, 56, 64, 71, 72, 117, 118, 128, 135, 143, 300] as $length) {
        $data = substr($text, 0, $length);
        $context = hash_init($algorithm, options: ['seed' => 7]);
        foreach (str_split($data, 13) as $piece) {
            hash_update($context, $piece);
        }
        $digests .= hash($algorithm, $data) . hash_final($context);
    }
    $keyed = in_array($algorithm, hash_hmac_algos()) ? hash_hmac($algorithm, $text, $text) : '';
    echo $algorithm, ' ', md5($digests . $keyed), "\n";
}
--EXPECT--
md2 3923046899e230ce53b2ad011c13905d
md4 cdd07d50dfeffc5793d4ab044d84c281
md5 e0b553b94a8464bc001085609e110ab6
sha1 0d395cf77c90a4ce47b53acfe2a16203
sha224 04de9884161424a19e4b09cd18e626ec
sha256 476bbb8de22303a46efb8ca2007cde97
sha384 84e7d566f29f4fb14058b680ee9e788d
sha512/224 d8046edcac3c2e42e9e95efd19552631
sha512/256 ecd0d1b7b89b24dbec3b6d666f18dfae
sha512 15f410afdc7f895539c8139ec73d012f
sha3-224 2b0bedb6873c7be2bdc383b58584ce64
sha3-256 fa4628839d64659184a757c42136e164
sha3-384 17ceda58fa26110f1ff17e46754ec0f6
sha3-512 321884e7cfe84c655651c4baf3ab09a2
ripemd128 6bbf5af5fd9686cd4fcf4da22513a77e
ripemd160 bd4a5971df97978996e6e47da70d6e57
ripemd256 e7d482ee15adb1e8f8239e069594803f
ripemd320 57ca5769a96d1e5f8c114d6f7d40efc2
whirlpool de2f84a4b087e8fc9c4c2da2639916a3
tiger128,3 584535b1c084b92bf56c13cb9dc21646
tiger160,3 3f30b4217ba66b04071bcc8357e81ff9
tiger192,3 0de6dab0adf697ee572e4826ffe07947
tiger128,4 7a665125c9037248fce3b5040246bdc7
tiger160,4 7db249e41c3674a816d48905bf8e3e34
tiger192,4 2931c3070559461f195de47ceaae0e5c
snefru 7f2c029cf6345b8f733e861223f5fa0e
snefru256 7f2c029cf6345b8f733e861223f5fa0e
gost 681dd69cf0606bbf76c23d8767f30a47
gost-crypto 112561b29e94eb72eec0ead605df3e6a
adler32 90df7bccef50dafc9969e53edb2694b7
crc32 ea7493db68520438e49665aad2e9f2f8
crc32b c786427ff7cb09900481c083ee6305e3
crc32c 5110db9fffcbf41d7cf0efc816dae20b
fnv132 abb1aeecdb8700a12b22c194619a29e6
fnv1a32 28d34c291bef0e08768b6dc9af130672
fnv164 600730cc3a955bdb93be36fb41298ee3
fnv1a64 bc1dd56f8ce09fa35f1ddde5c08f88ce
joaat 96f70ce0f8eaf202155698201b047f4e
murmur3a 86b6daaee5ba9e8d094a1ae35fcd9b38
murmur3c 7c956819f79cfaa7cfe4dc36cfc0b741
murmur3f cdf3cd9c800fcad0d861e58173dec736
xxh32 fefc07b1c094f79be4483367c051ad9f
xxh64 25d3ad348382ff7aa6023b4efe6c76ac
xxh3 3daa76a72d70fafde6341235898a0748
xxh128 82ee73a898f89d86009af62621359db6
haval128,3 cf4b7f8016c819106ef18700633a3dd3
haval160,3 050e9fc2a54e1344baf28c4428162720
haval192,3 48ad766254c5ac3f47f0d054ec4ec793
haval224,3 db491ff0dbd9b5397af2be098c666a0b
haval256,3 dd94c862f7c50d6016e8dc6692f16bcc
haval128,4 3c7d4c99fea607f191c25eb7ec8b7962
haval160,4 aba64a68b9428dbe497bcbe45775986e
haval192,4 752f5b19874d7bc4d2c2e95762569b18
haval224,4 80cb51ddd7fb2d7fd7eec0552b12b607
haval256,4 7df361732c94ef6c95a2331671a93b98
haval128,5 fa5d49213f8a525dbcd6101da7f22d3c
haval160,5 cf1c51ffca7c64efc6792beebd4f9d9f
haval192,5 6ec16a6f982078f270bd38b50345b800
haval224,5 5d85b8b7d53b224b5ea696dee234c34d
haval256,5 7c3251884ba6d882e268be9545477e93
