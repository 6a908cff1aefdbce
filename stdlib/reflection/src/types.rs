//! `ReflectionType` and its three kinds.

use howdah_bytecode::Bytes;
use howdah_bytecode::{ClassKind, Type, TypeMask};
use howdah_ext_api::linked::{Array, Str};
use howdah_interp::class::Class;

use crate::reflector::*;

howdah_ext_api::declarations!("types");

type TypeState = State<TypeSubject>;

/// A declared type.
#[derive(Clone)]
pub(crate) struct TypeSubject(pub Type);

impl Subject for TypeSubject {
    fn reflector_class(&self) -> &'static str {
        let built_in = self.0.mask - TypeMask::NULL;
        match &self.0.classes[..] {
            [] if built_in == TypeMask::BOOL || built_in.bits().count_ones() <= 1 => "ReflectionNamedType",
            [names] if names.len() == 1 && built_in.is_empty() => "ReflectionNamedType",
            [_] if self.0.mask.is_empty() => "ReflectionIntersectionType",
            _ => "ReflectionUnionType",
        }
    }

    fn labels(&self) -> [Option<Str>; 2] {
        [None, None]
    }
}

impl TypeSubject {
    /// `None` if nothing is declared. In a named class, PHP shows `self` and `parent` as the names that they stand for.
    pub fn of(ty: &Type, written_in: Option<&'static Class>) -> Option<Self> {
        let scope = written_in.filter(|class| class.kind != ClassKind::Trait);
        let mut ty = ty.clone();
        for name in ty.classes.iter_mut().flatten() {
            let meant = match &name[..] {
                b"self" => scope.filter(|class| !class.declaration.is_anonymous).map(|class| &class.declaration.name),
                b"parent" => scope.and_then(|class| class.declaration.parent.as_ref()),
                _ => None,
            };
            if let Some(meant) = meant {
                name.clone_from(meant);
            }
        }
        ty.is_declared().then_some(Self(ty))
    }

    fn built_in(mask: TypeMask) -> Self {
        Self(Type { mask, classes: Vec::new() })
    }

    fn intersection(names: Vec<Bytes>) -> Self {
        Self(Type { mask: TypeMask::empty(), classes: vec![names] })
    }

    pub fn allows_null(&self) -> bool {
        self.0.mask.intersects(TypeMask::NULL | TypeMask::MIXED)
    }

    /// Alone, `iterable` keeps its name.
    fn spelling(&self) -> Str {
        match self.0.mask - TypeMask::NULL {
            TypeMask::ITERABLE if self.0.classes.is_empty() => {
                if self.allows_null() { "?iterable" } else { "iterable" }.into()
            }
            _ => Str::new(&self.0.spelling()),
        }
    }

    fn alternatives(self) -> Vec<Self> {
        const ORDER: [TypeMask; 9] = [
            TypeMask::STATIC,
            TypeMask::CALLABLE,
            TypeMask::OBJECT,
            TypeMask::ARRAY,
            TypeMask::STRING,
            TypeMask::INT,
            TypeMask::FLOAT,
            TypeMask::BOOL,
            TypeMask::NULL,
        ];
        let Type { mut mask, mut classes } = self.0;
        if mask.contains(TypeMask::ITERABLE) {
            classes.push(vec![b"Traversable"[..].into()]);
            mask |= TypeMask::ARRAY;
        }
        let built_in = ORDER.into_iter().map(|part| mask & part).filter(|part| !part.is_empty()).map(Self::built_in);
        classes.into_iter().map(Self::intersection).chain(built_in).collect()
    }
}

impl ReflectionTypeMethods for Natives {
    getters! { TypeState, ty;
        allows_null -> bool = ty.allows_null();
        to_string -> Str = ty.spelling();
    }
}

impl ReflectionNamedTypeMethods for Natives {
    getters! { TypeState, ty;
        is_builtin -> bool = ty.0.classes.is_empty() && !ty.0.mask.contains(TypeMask::STATIC);
    }

    methods! { TypeState;
        fn get_name(cx, ty) -> Str {
            let spelling = ty.spelling();
            Ok(spelling.slice(usize::from(spelling.starts_with(b"?"))..))
        }
    }
}

impl ReflectionUnionTypeMethods for Natives {
    methods! { TypeState;
        fn get_types(cx, ty) -> Array {
            reflect_all(cx, ty.alternatives())
        }
    }
}

impl ReflectionIntersectionTypeMethods for Natives {
    methods! { TypeState;
        fn get_types(cx, ty) -> Array {
            reflect_all(cx, ty.0.classes.into_iter().flatten().map(|name| TypeSubject::intersection(vec![name])))
        }
    }
}
