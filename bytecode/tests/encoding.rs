//! Units survive encoding, and damaged bytes are refused without a panic.

use howdah_bytecode::*;
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

fn bytes() -> impl Strategy<Value = Bytes> {
    vec(any::<u8>(), 0..12).prop_map(Bytes::from)
}

fn constant() -> impl Strategy<Value = Constant> {
    let scalar = prop_oneof![
        Just(Constant::Null),
        any::<bool>().prop_map(Constant::Bool),
        any::<(i64, u32)>().prop_map(|(int, shift)| Constant::Int(int.wrapping_shr(shift))),
        any::<f64>().prop_map(Constant::Float),
        bytes().prop_map(Constant::String),
    ];
    scalar.prop_recursive(3, 12, 3, |inner| {
        let entry = (bytes().prop_map(Constant::String), inner.clone());
        prop_oneof![vec(inner, 0..3).prop_map(Constant::List), vec(entry, 0..3).prop_map(Constant::Map)]
    })
}

fn initializer() -> impl Strategy<Value = Option<Initializer>> {
    option::of(constant().prop_map(Initializer::Literal))
}

fn ty() -> impl Strategy<Value = Type> {
    let classes = vec(vec(bytes(), 1..3), 0..2);
    (any::<u16>(), classes).prop_map(|(bits, classes)| Type { mask: TypeMask::from_bits_truncate(bits), classes })
}

prop_compose! {
    fn annotations()(doc_comment in option::of(bytes()), name in bytes(), value in initializer(), line: u32) -> Annotations {
        let attribute = value.map(|value| Attribute { name: name.clone(), arguments: vec![(Some(name), value)], line, objection: None });
        Annotations { doc_comment, attributes: Vec::from_iter(attribute) }
    }
}

prop_compose! {
    /// Passes each of its constants through a temporary.
    fn body()(constants in vec(constant(), 0..12), line: u32) -> Body {
        let (none, temp) = (Operand::NONE, Operand::temp(HEADER_REGISTERS + 1));
        let echo = |index| {
            [Instruction::new(Op::Move, temp, Operand::constant(index), none), Instruction::new(Op::Echo, none, temp, none)]
        };
        let end = Instruction::new(Op::Return, none, none, none);
        let code: Vec<_> = (0..constants.len() as u32).flat_map(echo).chain([end]).collect();
        let (lines, locals) = (vec![line; code.len()], vec![Bytes::default()]);
        Body { code, lines, constants, locals, registers: temp.index() + 1, ..Body::default() }
    }
}

prop_compose! {
    fn param()(name in bytes(), ty in ty(), bits: u8, default in initializer(), annotations in annotations()) -> Param {
        Param { name, ty, flags: ParamFlags::from_bits_truncate(bits), default, annotations }
    }
}

prop_compose! {
    fn function()(name in bytes(), param in param(), return_type in ty(), lines: (u32, u32), body in body()) -> Function {
        Function { name, params: vec![param], return_type, lines, body: LazyBody::new(body), ..Function::default() }
    }
}

prop_compose! {
    fn class()(name in bytes(), parent in option::of(bytes()), member in param(), bits: u16) -> Class {
        let modifiers = Modifiers::from_bits_truncate(bits);
        let Param { ty, default, annotations, .. } = member;
        let rule = TraitRule::Alias { source: parent.clone(), method: member.name.clone(), alias: None, modifiers };
        let properties = vec![Property { name: member.name, modifiers, ty, default, annotations, ..Property::default() }];
        Class { name, parent, modifiers, properties, trait_rules: vec![rule], ..Class::default() }
    }
}

prop_compose! {
    fn unit()(main in body(), others in vec(function(), 0..4), classes in vec(class(), 0..3), halt_offset: Option<u32>) -> Unit {
        let main = Function { body: LazyBody::new(main), ..Function::default() };
        Unit { functions: [main].into_iter().chain(others).collect(), classes, halt_offset, ..Unit::default() }
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(85), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_unit_survives_encoding(unit in unit()) {
        let decoded = Unit::decode(unit.encode())?;
        prop_assert_eq!(decoded.encode(), unit.encode());
        for (function, original) in decoded.functions.iter().zip(&unit.functions) {
            prop_assert_eq!(&*function.body.peek(|_| false), original.body.get());
            prop_assert!(!function.body.is_loaded());
        }
        prop_assert_eq!(decoded, unit);
    }

    #[test]
    fn a_truncated_unit_is_refused(unit in unit(), end: Index) {
        let mut bytes = unit.encode();
        bytes.truncate(end.index(bytes.len()));
        prop_assert_eq!(Unit::decode(bytes), Err(DecodeError::Truncated));
    }

    #[test]
    fn damage_is_refused_or_leaves_a_valid_unit(unit in unit(), changes in vec(any::<(Index, u8)>(), 16)) {
        for (at, byte) in changes {
            let mut bytes = unit.encode();
            *at.get_mut(&mut bytes) = byte;
            if let Ok(damaged) = Unit::decode(bytes) {
                let loads = damaged.functions.iter().all(|function| function.body.try_get().is_ok());
                prop_assert_eq!(verify(&damaged).is_ok(), loads);
            }
        }
    }
}

#[test]
fn a_stored_body_is_verified_when_it_is_first_needed() {
    let code = vec![Instruction::new(Op::Return, Operand::NONE, Operand::constant(0), Operand::NONE)];
    let body = LazyBody::new(Body { code, lines: vec![1], registers: HEADER_REGISTERS, ..Body::default() });
    let bytes = Unit { functions: vec![Function { body, ..Function::default() }], ..Unit::default() }.encode();
    let unit = std::thread::spawn(|| Unit::decode(bytes)).join().unwrap().unwrap();
    assert!(matches!(unit.functions[0].body.try_get(), Err(DecodeError::Invalid(_))));
}
