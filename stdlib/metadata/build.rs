fn main() {
    howdah_ext_gen::linked();
}
